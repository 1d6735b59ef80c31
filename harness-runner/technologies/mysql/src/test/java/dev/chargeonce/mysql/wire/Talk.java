package dev.chargeonce.mysql.wire;

import static java.util.stream.Collectors.joining;

import dev.chargeonce.api.commit.KnownDatabases;
import dev.chargeonce.mysql.binlog.BinlogPosition;
import dev.chargeonce.mysql.binlog.CommitTimeline;
import dev.chargeonce.mysql.clock.MySqlClock;
import dev.chargeonce.mysql.dialect.DatabaseNames;
import dev.chargeonce.mysql.server.Login;
import dev.chargeonce.mysql.store.MySqlJdbc;
import dev.chargeonce.testkit.Conversation;
import dev.chargeonce.testkit.Conversation.Turn;
import dev.chargeonce.wire.Protocol;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes out what a client and a server say, in one of the protocol's dialects.
 *
 * @param modern as MySQL 8 and its drivers: with query attributes, and with no EOF packets
 */
record Talk(boolean modern) {
    static final int IDLE = Result.AUTOCOMMIT;
    static final int IN_TRANSACTION = Result.AUTOCOMMIT | Result.IN_TRANSACTION;

    /** Protocol 4.1, with a database and a password. */
    private static final int USUAL = 1 | 1 << 3 | 1 << 9 | 1 << 15;

    /** A protocol whose server is never asked, as its log has not begun. */
    static Protocol protocol() {
        CommitTimeline.Source absent = new CommitTimeline.Source() {
            @Override
            public BinlogPosition end() {
                throw new AssertionError("the server was asked");
            }

            @Override
            public List<Long> sessions() {
                throw new AssertionError("the server was asked");
            }
        };
        return MySqlSession.protocol(new ServerContext(
                "mysql",
                new DatabaseNames(List.of("shop")),
                new KnownDatabases(),
                new CommitTimeline(absent),
                new MySqlClock("mysql", new MySqlJdbc(() -> new InetSocketAddress(0), new Login("")))));
    }

    static String number(long value, int bytes) {
        return IntStream.range(0, bytes)
                .mapToObj(index -> String.valueOf((char) ((value >> (8 * index)) & 0xFF)))
                .collect(joining());
    }

    static String counted(String bytes) {
        return (bytes.length() < 0xFB ? number(bytes.length(), 1) : "\u00FC" + number(bytes.length(), 2)) + bytes;
    }

    static String packets(int first, List<String> payloads) {
        return IntStream.range(0, payloads.size())
                .mapToObj(index ->
                        number(payloads.get(index).length(), 3) + number(first + index, 1) + payloads.get(index))
                .collect(joining());
    }

    static Turn request(String payload) {
        return Conversation.client(packets(0, List.of(payload)));
    }

    static Turn reply(List<String> payloads) {
        return Conversation.server(packets(1, payloads));
    }

    private long capabilities() {
        return USUAL | (modern ? Handshake.DEPRECATE_EOF | Handshake.QUERY_ATTRIBUTES : 0);
    }

    Turn greeting(long more) {
        long offered = capabilities() | more;
        return Conversation.server(packets(
                0,
                List.of("\n8.4.0\0" + number(7, 4) + "12345678\0" + number(offered, 2) + "-"
                        + number(IDLE, 2) + number(offered >> 16, 2) + number(21, 1) + "\0".repeat(10)
                        + "123456789012\0caching_sha2_password\0")));
    }

    /** With the "fast authentication" of caching_sha2_password. */
    List<Turn> login() {
        String answer = number(capabilities(), 4) + "\0".repeat(28) + "root\0" + counted("scrambled") + "shop\0";
        return List.of(
                Conversation.client(packets(1, List.of(answer))),
                Conversation.server(packets(2, List.of("\1\3", ok(0, IDLE)))));
    }

    static String ok(int rows, int status) {
        return "\0" + number(rows, 1) + "\0" + number(status, 2) + "\0\0";
    }

    Turn query(String sql) {
        String oneAttribute = "\1\1\0\1\u00FE\0" + counted("trace") + counted("commit");
        return request("\3" + (modern ? oneAttribute : "") + sql);
    }

    private String eof(int status) {
        return modern ? "\u00FE" + ok(0, status).substring(1) : "\u00FE\0\0" + number(status, 2);
    }

    private List<String> oneColumn(int status) {
        String blob = counted("def") + "\0".repeat(5) + "\f?\0" + number(0, 4) + "\u00FC" + "\0".repeat(5);
        return modern ? List.of(blob) : List.of(blob, eof(status));
    }

    Turn row(String row, int status) {
        return reply(Stream.of(List.of("\1"), oneColumn(status), List.of(row, eof(status)))
                .flatMap(List::stream)
                .toList());
    }

    /** Of a statement with one parameter. */
    List<Turn> preparation(String sql, int columns) {
        List<String> payloads =
                new ArrayList<>(List.of("\0" + number(9, 4) + number(columns, 2) + number(1, 2) + "\0\0\0"));
        IntStream.rangeClosed(0, columns).forEach(definition -> payloads.addAll(oneColumn(IDLE)));
        return List.of(request("\u0016" + sql), reply(payloads));
    }

    Turn execution(String value) {
        String types = modern ? "\1\0\1\u00FC\0\0" : "\0\1\u00FC\0";
        return request("\u0017" + number(9, 4) + (modern ? "\b" : "\0") + number(1, 4) + types + counted(value));
    }
}
