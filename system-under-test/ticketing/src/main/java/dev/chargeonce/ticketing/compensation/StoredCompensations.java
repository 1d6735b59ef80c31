package dev.chargeonce.ticketing.compensation;

import dev.chargeonce.ticketing.jobs.JobSettings;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** The transactions of a compensation. */
@Service
@Transactional
class StoredCompensations implements Compensations {
    private final CompensationRepository repository;
    private final JobSettings settings;

    StoredCompensations(CompensationRepository repository, JobSettings settings) {
        this.repository = repository;
        this.settings = settings;
    }

    @Override
    @Transactional(propagation = Propagation.MANDATORY)
    public void request(UUID bookingId, @Nullable String authorizationId) {
        repository.save(new Compensation(bookingId, authorizationId));
    }

    Optional<Compensation> claim(UUID bookingId) {
        return repository.lockIfDue(bookingId, Instant.now()).map(row -> row.postponeUntil(settings.leaseEnd()));
    }

    void done(UUID bookingId) {
        repository.lock(bookingId).done();
    }

    void refused(UUID bookingId, String reason) {
        repository.lock(bookingId).refused(reason);
    }
}
