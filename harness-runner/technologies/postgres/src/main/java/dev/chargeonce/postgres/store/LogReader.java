package dev.chargeonce.postgres.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chargeonce.sql.ClockSkew;
import dev.chargeonce.sql.Connections;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the transactions of one database from a replication slot, each once, in the order of their commits. It only
 * peeks, and moves the slot on once the reader has them. Were they consumed as they are read, a crash could lose them.
 */
final class LogReader {
    private static final int LINES_IN_A_READ = 20_000;

    /** To move the slot costs about as much as a read, so a little of the log is read again instead. */
    private static final int MOST_LINES_READ_AGAIN = 200;

    private static final long MOST_BYTES_READ_AGAIN = 256 << 10;

    private static final String CREATE =
            "select (lsn - '0/0')::bigint from pg_create_logical_replication_slot(?::name, 'test_decoding')";
    private static final String END =
            "select (pg_current_wal_flush_lsn() - '0/0')::bigint, chargeonce_real_clock_timestamp()";
    private static final String PEEK = """
            select (lsn - '0/0')::bigint, data from pg_logical_slot_peek_binary_changes(?::name, ?::pg_lsn, ?::int,
              'skip-empty-xacts', '1', 'include-xids', '0', 'include-timestamp', '1')
            """;
    private static final String ADVANCE = "select 1 from pg_replication_slot_advance(?::name, ?::pg_lsn)";
    private static final Pattern COMMIT = Pattern.compile("COMMIT \\(at (.*)\\)");
    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .appendLiteral(' ')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .appendOffset("+HH:mm", "+00")
            .toFormatter(Locale.ROOT);

    /** The positions are log sequence numbers, and the times are this machine's. */
    record Committed(
            long beginPosition, long commitPosition, Instant earliest, Instant latest, List<RowChange> changes) {}

    private record Line(long position, String text) {}

    private record End(long position, ClockSkew skew) {}

    private final Connections connections;
    private final String database;
    private final String slot;
    private long slotPosition;
    private long readPosition;
    private long lastCommitPosition;

    LogReader(Connections connections, String database, String slot) {
        this.connections = connections;
        this.database = database;
        this.slot = slot;
    }

    void createSlot() {
        slotPosition =
                connections.ask(database, CREATE, row -> row.getLong(1), slot).get(0);
        readPosition = slotPosition;
    }

    void read(Consumer<Committed> reader) {
        End end = endOfLog();
        while (readPosition < end.position) {
            List<Line> lines = peekUpTo(end.position);
            split(lines, end.skew, reader);
            long reached = lines.size() < LINES_IN_A_READ ? end.position : lines.get(lines.size() - 1).position;
            readPosition = Math.max(readPosition, reached);
            if (lines.size() > MOST_LINES_READ_AGAIN || readPosition - slotPosition > MOST_BYTES_READ_AGAIN) {
                connections.execute(database, ADVANCE, slot, lsn(readPosition));
                slotPosition = readPosition;
            }
        }
    }

    private End endOfLog() {
        Instant asked = Instant.now();
        return connections
                .ask(database, END, row -> {
                    Instant answered = Instant.now();
                    Instant server = row.getObject(2, OffsetDateTime.class).toInstant();
                    return new End(row.getLong(1), ClockSkew.of(asked, server, answered));
                })
                .get(0);
    }

    private List<Line> peekUpTo(long position) {
        return connections.ask(
                database,
                PEEK,
                row -> new Line(row.getLong(1), new String(row.getBytes(2), UTF_8)),
                slot,
                lsn(position),
                LINES_IN_A_READ);
    }

    private static String lsn(long position) {
        return Long.toHexString(position >>> Integer.SIZE) + "/" + Integer.toHexString((int) position);
    }

    /** Leaves out what was given before. After a crash, a slot also goes back to its last checkpoint. */
    private void split(List<Line> lines, ClockSkew skew, Consumer<Committed> reader) {
        int begin = 0;
        for (int index = 0; index < lines.size(); index++) {
            Line line = lines.get(index);
            if (line.text.equals("BEGIN")) {
                begin = index;
            } else if (line.position > lastCommitPosition) {
                Matcher commit = COMMIT.matcher(line.text);
                if (commit.matches()) {
                    Instant at = OffsetDateTime.parse(commit.group(1), TIME).toInstant();
                    List<RowChange> changes = changesIn(lines.subList(begin + 1, index));
                    if (!changes.isEmpty()) {
                        reader.accept(new Committed(
                                lines.get(begin).position, line.position, skew.earliest(at), skew.latest(at), changes));
                    }
                    lastCommitPosition = line.position;
                }
            }
        }
    }

    private static List<RowChange> changesIn(List<Line> lines) {
        List<RowChange> changes = new ArrayList<>();
        lines.forEach(line -> changes.addAll(RowChange.parse(line.position, line.text)));
        return changes;
    }
}
