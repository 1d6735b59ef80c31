package dev.chargeonce.observe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.chargeonce.input.Names;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Decodes the inserts in a stream of {@code pgoutput} messages, protocol version 1. */
final class PgOutput {

    record Insert(Table table, Map<String, String> columns, long beginPosition, long position, long commitPosition) {

        boolean isInto(String name) {
            return name.equalsIgnoreCase(table.name) || name.equalsIgnoreCase(table.schema + "." + table.name);
        }

        Optional<String> column(String name) {
            return Names.find(name.replace("\"", ""), columns.keySet()).map(columns::get);
        }
    }

    record Table(String schema, String name, List<String> columns) {}

    private final Map<Integer, Table> tables = new HashMap<>();
    private long beginPosition;
    private long commitPosition;
    private boolean seenBefore;

    Optional<Insert> decode(long position, ByteBuffer message) {
        switch (message.get()) {
            case 'B' -> {
                long commit = message.getLong();
                // After a crash, a slot goes back to its last checkpoint.
                seenBefore = commit <= commitPosition;
                commitPosition = Math.max(commit, commitPosition);
                beginPosition = position;
            }
            case 'R' -> tables.put(message.getInt(), table(message));
            case 'I' -> {
                return seenBefore ? Optional.empty() : Optional.of(insert(position, message));
            }
            default -> {}
        }
        return Optional.empty();
    }

    private static Table table(ByteBuffer message) {
        String schema = text(message);
        String name = text(message);
        message.get(); // replica identity
        List<String> columns = new ArrayList<>();
        for (int left = message.getShort(); left > 0; left--) {
            message.get(); // flags
            columns.add(text(message));
            message.getLong(); // type and modifier
        }
        return new Table(schema, name, columns);
    }

    private Insert insert(long position, ByteBuffer message) {
        Table table = requireNonNull(tables.get(message.getInt()));
        message.get(); // marks a new row
        int count = message.getShort();
        Map<String, String> columns = new LinkedHashMap<>();
        for (String column : table.columns.subList(0, count)) {
            if (message.get() == 't') {
                columns.put(column, text(message, message.getInt()));
            }
        }
        return new Insert(table, columns, beginPosition, position, commitPosition);
    }

    private static String text(ByteBuffer message) {
        int length = 0;
        while (message.get(message.position() + length) != 0) {
            length++;
        }
        String text = text(message, length);
        message.get();
        return text;
    }

    private static String text(ByteBuffer message, int length) {
        byte[] bytes = new byte[length];
        message.get(bytes);
        return new String(bytes, UTF_8);
    }
}
