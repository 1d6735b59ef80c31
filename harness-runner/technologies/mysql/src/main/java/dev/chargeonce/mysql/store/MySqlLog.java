package dev.chargeonce.mysql.store;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.chargeonce.api.RunFailure;
import dev.chargeonce.api.commit.LoggedCommit;
import dev.chargeonce.api.server.ServerDefinition;
import dev.chargeonce.api.store.TransactionLog;
import dev.chargeonce.api.store.TransactionLog.Column;
import dev.chargeonce.api.store.TransactionLog.Insert;
import dev.chargeonce.api.store.TransactionLog.Table;
import dev.chargeonce.history.Ids;
import dev.chargeonce.history.Writes;
import dev.chargeonce.mysql.binlog.BinlogCommit;
import dev.chargeonce.mysql.binlog.BinlogPosition;
import dev.chargeonce.mysql.binlog.BinlogReader;
import dev.chargeonce.mysql.binlog.CommitTimeline;
import dev.chargeonce.mysql.binlog.RowChange;
import dev.chargeonce.mysql.dialect.DatabaseNames;
import dev.chargeonce.mysql.dialect.Flavour;
import dev.chargeonce.sql.Connections;
import dev.chargeonce.sql.Transaction;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The server's one binlog, dealt out to its databases. */
final class MySqlLog implements TransactionLog, CommitTimeline.Source, AutoCloseable {
    private static final Map<String, String> NEEDED =
            Map.of("log_bin", "ON", "binlog_format", "ROW", "binlog_row_image", "FULL", "binlog_row_metadata", "FULL");

    private final ServerDefinition definition;
    private final DatabaseNames names;
    private final Catalog catalog;
    private final Supplier<Flavour> flavour;

    /** Apart from those for queries, as a slow query must not keep a service's write waiting. */
    private final Connections connections;

    private final CommitTimeline timeline = new CommitTimeline(this);
    private final BinlogReader binlog;
    private final Map<String, Queue<Transaction>> unread = new HashMap<>();

    MySqlLog(
            ServerDefinition definition,
            DatabaseNames names,
            MySqlJdbc jdbc,
            Catalog catalog,
            Supplier<Flavour> flavour) {
        this.definition = definition;
        this.names = names;
        this.catalog = catalog;
        this.flavour = flavour;
        this.connections = new Connections(definition.name(), jdbc);
        this.binlog = new BinlogReader(definition.name(), jdbc.address(), jdbc.login());
    }

    CommitTimeline timeline() {
        return timeline;
    }

    @Override
    public void begin() {
        NEEDED.forEach((variable, needed) -> {
            List<String> values = connections.ask(
                    Catalog.NO_DATABASE, "show global variables like ?", row -> row.getString(2), variable);
            if (!values.equals(List.of(needed))) {
                throw new RunFailure(definition.place() + ": '" + definition.name() + "' must have " + variable + "="
                        + needed + ", as its commits are read from the binlog");
            }
        });
        binlog.begin(timeline.begin());
    }

    @Override
    public BinlogPosition end() {
        return connections
                .ask(
                        Catalog.NO_DATABASE,
                        flavour.get().binlogStatusQuery(),
                        row -> new BinlogPosition(row.getString(1), row.getLong(2)))
                .get(0);
    }

    @Override
    public List<Long> sessions() {
        return connections.ask(Catalog.NO_DATABASE, "show processlist", row -> row.getLong(1));
    }

    @Override
    public void read(String database, Consumer<Transaction> reader) {
        long end = timeline.sample().number();
        binlog.takeUpTo(end).forEach(this::dealOut);
        timeline.forgetUpTo(end);
        Queue<Transaction> queue = unreadIn(database);
        while (!queue.isEmpty()) {
            reader.accept(queue.element());
            queue.remove();
        }
    }

    private Queue<Transaction> unreadIn(String database) {
        return unread.computeIfAbsent(database, any -> new ArrayDeque<>());
    }

    private void dealOut(BinlogCommit commit) {
        CommitTimeline.Bounds bounds = timeline.boundsOf(
                commit,
                commit.changes().stream()
                        .map(change -> names.fold(change.table().name()))
                        .collect(toSet()));
        commit.changes().stream()
                .collect(Collectors.groupingBy(
                        change -> names.watchedAs(change.table().database())))
                .forEach((database, changes) -> unreadIn(database).add(transaction(commit, bounds, changes)));
    }

    private Transaction transaction(BinlogCommit commit, CommitTimeline.Bounds bounds, List<RowChange> changes) {
        Set<Writes.Write> writes = changes.stream()
                .map(change -> new Writes.Write(
                        change.verb(), names.fold(change.table().name())))
                .collect(toSet());
        Supplier<Set<String>> ids = () -> Ids.in(changes.stream()
                .flatMap(change -> change.columns().values().stream())
                .map(Column::value)
                .collect(joining(" ")));
        List<Insert> inserts = changes.stream()
                .filter(change -> change.verb().equals("insert"))
                .map(change -> new Insert(
                        names.fold(change.table().database()),
                        names.fold(change.table().name()),
                        change.position(),
                        change::columns))
                .toList();
        return new Transaction(
                bounds.beginPosition(),
                commit.position(),
                new LoggedCommit(bounds.earliest(), bounds.latest(), writes, ids),
                inserts);
    }

    @Override
    public List<String> routines(String database) {
        return catalog.routines(database);
    }

    @Override
    public Optional<Table> table(String database, String typed) {
        return catalog.table(database, typed);
    }

    void reconnect() {
        connections.close();
        binlog.reconnect();
        timeline.restarted();
    }

    @Override
    public void close() {
        timeline.close();
        binlog.close();
        connections.close();
    }
}
