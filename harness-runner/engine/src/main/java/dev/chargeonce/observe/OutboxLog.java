package dev.chargeonce.observe;

import dev.chargeonce.deploy.RunFailure;
import dev.chargeonce.history.Event.RowCommitted;
import dev.chargeonce.history.Ids;
import dev.chargeonce.history.Secrets;
import dev.chargeonce.input.Names;
import dev.chargeonce.store.Recorder;
import dev.chargeonce.system.Messaging.Outbox;
import dev.chargeonce.system.Query;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reads committed outbox rows from PostgreSQL's own log. A look at the table would miss a row that is deleted once it
 * is sent, and could not tell the order of commits.
 */
public final class OutboxLog {
    private static final String PUBLICATION = "chargeonce";

    private record Change(long position, ByteBuffer message) {}

    private final List<Outbox> outboxes;
    private final Databases databases;
    private final Recorder recorder;
    private final Map<String, PgOutput> decoders = new LinkedHashMap<>();
    private final Map<String, String> slots = new HashMap<>();
    private final Set<String> unpublished = new HashSet<>();

    public OutboxLog(List<Outbox> outboxes, Databases databases, Recorder recorder) {
        this.outboxes = outboxes;
        this.databases = databases;
        this.recorder = recorder;
    }

    /** Must come before the services start, so that no row is missed. */
    public void begin() {
        for (String database :
                outboxes.stream().map(Outbox::database).distinct().toList()) {
            decoders.put(database, new PgOutput());
            slots.put(database, PUBLICATION + "_" + decoders.size());
            // Inserts only: to publish updates would make them fail on any table that has no primary key.
            databases.run(
                    Databases.own(
                            database,
                            "create publication " + PUBLICATION
                                    + " for all tables with (publish = 'insert', publish_via_partition_root = true)"),
                    Map.of());
            databases.run(
                    Databases.own(
                            database,
                            "select pg_create_logical_replication_slot('" + slots.get(database) + "', 'pgoutput')"),
                    Map.of());
        }
    }

    /** Fails, naming the line, if an outbox's table or columns do not exist. */
    public void checkTables() {
        outboxes.forEach(outbox -> databases.run(outbox.columns(), Map.of()));
    }

    /** The outboxes that have rows marked as still to be sent. */
    public List<String> pending() {
        return outboxes.stream()
                .flatMap(outbox -> Stream.of(pendingIn(outbox))
                        .filter(rows -> rows > 0)
                        .map(rows -> rows + " rows pending in " + outbox.name()))
                .toList();
    }

    public long backlog() {
        return outboxes.stream().mapToLong(this::pendingIn).sum();
    }

    private long pendingIn(Outbox outbox) {
        return outbox.pending() == null
                ? 0
                : databases.numbers(outbox.pending(), Map.of()).get(0);
    }

    /** Records the rows committed since the last call, and returns whether there were any. */
    public boolean read() {
        int before = unpublished.size();
        decoders.forEach((database, decoder) -> {
            Query changes = Databases.own(
                    database,
                    "select (lsn - '0/0')::bigint, data from pg_logical_slot_get_binary_changes('" + slots.get(database)
                            + "', null, null, 'proto_version', '1', 'publication_names', '" + PUBLICATION + "')");
            for (Change change : databases.run(
                    changes, Map.of(), row -> new Change(row.getLong(1), ByteBuffer.wrap(row.getBytes(2))))) {
                decoder.decode(change.position, change.message)
                        .ifPresent(insert -> outboxes.stream()
                                .filter(outbox -> outbox.database().equals(database) && insert.isInto(outbox.table()))
                                .forEach(outbox -> record(outbox, insert)));
            }
        });
        return unpublished.size() > before;
    }

    /** Whether every row read so far is among these published events. */
    public boolean allAmong(Set<String> published) {
        unpublished.removeIf(published::contains);
        return unpublished.isEmpty();
    }

    private void record(Outbox outbox, PgOutput.Insert insert) {
        String eventId = insert.column(outbox.idColumn())
                .orElseThrow(() -> new RunFailure(outbox.columns().place() + ": a row of " + outbox.name() + " has no '"
                        + outbox.idColumn() + "'"));
        if (Names.find(
                        outbox.aggregateColumn().replace("\"", ""),
                        insert.table().columns())
                .isEmpty()) {
            throw new RunFailure(outbox.columns().place() + ": PostgreSQL's log has no '" + outbox.aggregateColumn()
                    + "' of " + outbox.name()
                    + "; 'aggregate' must be a plain column, not a generated one or an expression");
        }
        String aggregate = insert.column(outbox.aggregateColumn()).orElse(null);
        Set<String> ids =
                Secrets.disguise(Ids.in(String.join(" ", insert.columns().values())));
        unpublished.add(eventId);
        recorder.record(now -> new RowCommitted(
                now,
                outbox.name(),
                eventId,
                aggregate,
                ids,
                insert.beginPosition(),
                insert.position(),
                insert.commitPosition()));
    }
}
