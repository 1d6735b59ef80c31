package dev.chargeonce.ticketingdefects;

import dev.chargeonce.ticketing.booking.BookingRepository;
import dev.chargeonce.ticketing.booking.BookingStatus;
import dev.chargeonce.ticketing.booking.Door;
import dev.chargeonce.ticketing.booking.Seats;
import dev.chargeonce.ticketing.concert.ConcertRepository;
import jakarta.persistence.EntityManager;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import javax.sql.DataSource;
import net.javacrumbs.shedlock.core.LockConfiguration;
import net.javacrumbs.shedlock.core.LockProvider;
import net.javacrumbs.shedlock.provider.jdbctemplate.JdbcTemplateLockProvider;
import org.springframework.transaction.annotation.Transactional;

/**
 * A job trusts its lease to keep other instances away, and each instance judges that lease by its own clock. The lease
 * outlasts any transaction, but not to an instance whose clock is ahead, which then frees the same seat again.
 */
class LeaseByWallClock extends Seats {
    private static final Duration LEASE = Duration.ofMinutes(5);

    private final BookingRepository bookings;
    private final EntityManager entities;

    LeaseByWallClock(ConcertRepository concerts, BookingRepository bookings, Door door, EntityManager entities) {
        super(concerts, bookings, door);
        this.bookings = bookings;
        this.entities = entities;
    }

    /** ShedLock's default, without {@code usingDbTime}. */
    static LockProvider locks(DataSource dataSource) {
        LockProvider byOwnClock = new JdbcTemplateLockProvider(dataSource);
        return wanted -> byOwnClock.lock(new LockConfiguration(Instant.now(), wanted.getName(), LEASE, Duration.ZERO));
    }

    /** Whether this job has already been here is asked under the lease alone. */
    @Override
    @Transactional
    public void release(UUID bookingId, BookingStatus ending) {
        if (bookings.findById(bookingId).orElseThrow().status() != ending) {
            entities.clear();
            super.release(bookingId, ending);
        }
    }

    @Override
    protected boolean mayEnd(BookingStatus status, BookingStatus ending) {
        return status == ending || super.mayEnd(status, ending);
    }
}
