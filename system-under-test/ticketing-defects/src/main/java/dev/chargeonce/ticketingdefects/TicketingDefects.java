package dev.chargeonce.ticketingdefects;

import dev.chargeonce.ticketing.booking.BookingRepository;
import dev.chargeonce.ticketing.booking.Door;
import dev.chargeonce.ticketing.booking.Seats;
import dev.chargeonce.ticketing.compensation.Compensations;
import dev.chargeonce.ticketing.concert.ConcertRepository;
import dev.chargeonce.ticketing.gateway.CardGateway;
import dev.chargeonce.ticketing.queue.WaitingQueue;
import jakarta.persistence.EntityManager;
import java.util.stream.Stream;
import javax.sql.DataSource;
import net.javacrumbs.shedlock.core.LockProvider;
import org.flywaydb.core.api.Location;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.flyway.autoconfigure.FlywayConfigurationCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;
import org.springframework.data.redis.core.StringRedisTemplate;

/** Registers each defect under its name. */
@AutoConfiguration
public class TicketingDefects {
    @Bean
    @Primary
    @ConditionalOnProperty(name = "defect", havingValue = "in-memory-compensation")
    Compensations inMemoryCompensation(Seats seats, CardGateway gateway) {
        return new InMemoryCompensation(seats, gateway);
    }

    @Bean
    @Primary
    @ConditionalOnProperty(name = "defect", havingValue = "expiry-frees-again")
    Seats expiryFreesAgain(ConcertRepository concerts, BookingRepository bookings, Door door) {
        return new ExpiryFreesAgain(concerts, bookings, door);
    }

    @Bean
    @Primary
    @ConditionalOnProperty(name = "defect", havingValue = "lease-by-wall-clock")
    Seats leaseByWallClock(ConcertRepository concerts, BookingRepository bookings, Door door, EntityManager entities) {
        return new LeaseByWallClock(concerts, bookings, door, entities);
    }

    @Bean
    @Primary
    @ConditionalOnProperty(name = "defect", havingValue = "lease-by-wall-clock")
    LockProvider locksByWallClock(DataSource dataSource) {
        return LeaseByWallClock.locks(dataSource);
    }

    @Bean
    @Primary
    @ConditionalOnProperty(name = "defect", havingValue = "pass-spent-first")
    Door passSpentFirst(ObjectProvider<WaitingQueue> queue) {
        return new PassSpentFirst(ofTheQueue(queue));
    }

    @Bean
    @Primary
    @ConditionalOnProperty(name = "defect", havingValue = "seat-count-in-redis")
    Seats seatCountInRedis(
            ConcertRepository concerts,
            BookingRepository bookings,
            Door door,
            ObjectProvider<StringRedisTemplate> redis) {
        return new SeatCountInRedis(concerts, bookings, door, ofTheQueue(redis));
    }

    @Bean
    @Primary
    @ConditionalOnProperty(name = "defect", havingValue = "redis-only-idempotency")
    Seats redisOnlyIdempotency(
            ConcertRepository concerts,
            BookingRepository bookings,
            Door door,
            ObjectProvider<StringRedisTemplate> redis) {
        return new RedisOnlyIdempotency(concerts, bookings, door, ofTheQueue(redis));
    }

    @Bean
    @ConditionalOnProperty(name = "defect", havingValue = "redis-only-idempotency")
    FlywayConfigurationCustomizer noUniqueKey() {
        return flyway -> flyway.locations(Stream.concat(
                        Stream.of(flyway.getLocations()).map(Location::getDescriptor),
                        Stream.of("classpath:db/redis-only-idempotency"))
                .toArray(String[]::new));
    }

    private static <T> T ofTheQueue(ObjectProvider<T> bean) {
        return bean.getIfAvailable(() -> {
            throw new IllegalStateException("This defect needs the waiting queue: add --set queue=redis");
        });
    }
}
