package dev.chargeonce.observe;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.chargeonce.history.Ids;
import dev.chargeonce.history.Writes;
import dev.chargeonce.system.Query;
import dev.chargeonce.wire.postgres.CommitAttempt;
import dev.chargeonce.wire.postgres.DatabaseWrites;
import dev.chargeonce.wire.postgres.KnownDatabases;
import dev.chargeonce.wire.postgres.LoggedCommit;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads what committed from PostgreSQL's own log, for every table. The text of a statement does not show what a
 * function or trigger writes, and a look at a table would miss a row that has been deleted since.
 */
public final class CommitLog {
    private static final int MOST_UNEXPLAINED = 1_000;

    private record Source(String database, LogReader reader, Catalog catalog, DatabaseWrites writes) {}

    private final Databases databases;
    private final KnownDatabases known;
    private final OutboxLog outboxLog;
    private final List<Source> sources = new ArrayList<>();
    private final List<LoggedCommit> unexplained = new ArrayList<>();

    public CommitLog(Databases databases, KnownDatabases known, OutboxLog outboxLog) {
        this.databases = databases;
        this.known = known;
        this.outboxLog = outboxLog;
    }

    /** Must come before the services start, so that no row is missed. */
    public void begin(Collection<String> names) {
        for (String name : names) {
            sources.add(new Source(
                    name,
                    new LogReader(databases, name, "chargeonce_" + (sources.size() + 1)),
                    new Catalog(databases, name),
                    known.writesIn(name)));
        }
    }

    /** To be called once the services have made their tables. What they wrote until then belongs to no order. */
    public void beginOrders() {
        sources.forEach(source -> outboxLog.findTables(source.database, source.catalog));
        sources.forEach(this::readCommits);
        learnRoutines();
    }

    public void learnRoutines() {
        sources.forEach(source -> source.writes.expectRoutines(source.catalog.routines()));
    }

    /** Runs a statement of the system file, whose commit no service has sent. */
    public void runOwn(Query statement, Map<String, ?> values) {
        CommitAttempt attempt = known.writesIn(statement.database()).attemptOfHarness();
        try {
            databases.run(statement, values);
        } finally {
            attempt.answer();
        }
    }

    /** Takes in all that has committed since the last call, and returns whether any outbox row was among it. */
    public boolean read() {
        long rowsBefore = outboxLog.rowsRead();
        for (Source source : sources) {
            Instant readAt = Instant.now();
            List<LoggedCommit> commits = readCommits(source);
            Skew skew = commits.isEmpty() ? Skew.NONE : skewOf(source.database);
            source.writes.match(commits.stream().map(skew::corrected).toList(), readAt, skew.doubt).stream()
                    .limit(MOST_UNEXPLAINED - unexplained.size())
                    .forEach(unexplained::add);
        }
        return outboxLog.rowsRead() > rowsBefore;
    }

    /** The commits since the last call that the wire cannot put down to a statement. */
    public List<LoggedCommit> takeUnexplained() {
        List<LoggedCommit> taken = List.copyOf(unexplained);
        unexplained.clear();
        return taken;
    }

    private List<LoggedCommit> readCommits(Source source) {
        List<LoggedCommit> commits = new ArrayList<>();
        source.reader.read(transaction -> {
            // The catalog is asked first, so that a crash of the server cannot leave a transaction half recorded.
            List<RowChange> changes = source.catalog.asAsked(transaction.changes());
            Set<Writes.Write> writes = changes.stream()
                    .map(change -> new Writes.Write(
                            change.verb(), source.catalog.rootOf(change.table()).name()))
                    .collect(toSet());
            changes.stream()
                    .filter(change -> change.verb().equals("insert"))
                    .forEach(insert -> outboxLog.inserted(
                            source.database, source.catalog.rootOf(insert.table()), insert, transaction));
            commits.add(new LoggedCommit(
                    transaction.at(),
                    writes,
                    () -> Ids.in(
                            transaction.changes().stream().map(RowChange::row).collect(joining(" ")))));
        });
        return commits;
    }

    /** A server in a virtual machine has a clock of its own. */
    private record Skew(Duration ahead, Duration doubt) {
        static final Skew NONE = new Skew(Duration.ZERO, Duration.ZERO);

        LoggedCommit corrected(LoggedCommit commit) {
            return new LoggedCommit(commit.at().minus(ahead), commit.writes(), commit.ids());
        }
    }

    private Skew skewOf(String database) {
        Instant asked = Instant.now();
        Instant server = databases
                .run(
                        Databases.own(database, "select clock_timestamp()"),
                        Map.of(),
                        row -> row.getObject(1, OffsetDateTime.class).toInstant())
                .get(0);
        Instant answered = Instant.now();
        return server.isBefore(asked) || server.isAfter(answered)
                ? new Skew(Duration.between(asked, server), Duration.between(asked, answered))
                : Skew.NONE;
    }
}
