package dev.chargeonce.rental.billing;

import dev.chargeonce.rental.messaging.Message;
import dev.chargeonce.rental.messaging.Outbox;
import dev.chargeonce.rental.support.Database;
import dev.chargeonce.rental.support.Jobs;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the calls that are due in one table. A row comes round again until a result clears its due time. */
final class Worker {
    private static final Logger LOG = LoggerFactory.getLogger(Worker.class);
    private static final int ATTEMPTS_BEFORE_REPORT = 8;

    /** Calls Stripe for a row, and stores the result. */
    interface Calls {
        void make(UUID id, boolean triedBefore) throws IOException, SQLException, InterruptedException;
    }

    private record Claim(UUID id, UUID rental, int attempt) {}

    private final Database database;
    private final Outbox outbox;
    private final String table;
    private final String rentalColumn;
    private final Calls calls;

    Worker(Database database, Outbox outbox, String table, String rentalColumn, Calls calls) {
        this.database = database;
        this.outbox = outbox;
        this.table = table;
        this.rentalColumn = rentalColumn;
        this.calls = calls;
    }

    void start() {
        Jobs.every(Duration.ofMillis(500), table, () -> {
            for (Optional<Claim> claim = claim(); claim.isPresent(); claim = claim()) {
                work(claim.get());
            }
        });
    }

    private Optional<Claim> claim() throws SQLException {
        return database.get(sql -> {
            Optional<Claim> claim = sql.first(
                    row -> new Claim(row.getObject(1, UUID.class), row.getObject(2, UUID.class), row.getInt(3)),
                    "select id, " + rentalColumn + ", attempts + 1 from " + table
                            + " where due_at <= now() order by due_at limit 1 for update skip locked");
            if (claim.isPresent()) {
                sql.update(
                        "update " + table + " set attempts = attempts + 1,"
                                + " due_at = now() + least(attempts + 1, 5) * interval '1 minute' where id = ?",
                        claim.get().id());
            }
            return claim;
        });
    }

    private void work(Claim claim) throws SQLException, InterruptedException {
        try {
            calls.make(claim.id(), claim.attempt() > 1);
        } catch (IOException e) {
            LOG.warn("Attempt {} for {} failed: {}", claim.attempt(), claim.id(), e.toString());
            // The first such answer may be of a call that did its work, which the next attempt looks for.
            boolean hopeless = e instanceof Stripe.StoredError && claim.attempt() > 2;
            if (hopeless || claim.attempt() >= ATTEMPTS_BEFORE_REPORT) {
                report(claim, hopeless);
            }
        }
    }

    /** Tells the desk once that an operator should look. The attempts go on, unless they are hopeless. */
    private void report(Claim claim, boolean hopeless) throws SQLException {
        database.change(sql -> {
            Payment.lock(sql, claim.rental());
            String stillDue = " where id = ? and due_at is not null";
            if (sql.update("update " + table + " set reported = true" + stillDue + " and not reported", claim.id())
                    == 1) {
                outbox.add(sql, Message.Type.STUCK, claim.rental());
            }
            if (hopeless) {
                sql.update("update " + table + " set due_at = null" + stillDue + " and status = 'NEW'", claim.id());
            }
        });
    }
}
