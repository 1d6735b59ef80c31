package dev.chargeonce.ticketingdefects;

import dev.chargeonce.ticketing.booking.BookingRepository;
import dev.chargeonce.ticketing.booking.Seats;
import dev.chargeonce.ticketing.compensation.Compensations;
import dev.chargeonce.ticketing.concert.ConcertRepository;
import dev.chargeonce.ticketing.gateway.CardGateway;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;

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
    Seats expiryFreesAgain(ConcertRepository concerts, BookingRepository bookings) {
        return new ExpiryFreesAgain(concerts, bookings);
    }
}
