package dev.chargeonce.system;

import com.jayway.jsonpath.JsonPath;
import dev.chargeonce.input.Fields;
import dev.chargeonce.input.Glob;
import dev.chargeonce.input.Value;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The system's outboxes and topics. */
public record Messaging(
        List<Outbox> outboxes,
        List<Glob> deadLetters,
        @Nullable NewMessageId newMessageId) {
    private static final Pattern TABLE = Pattern.compile("([A-Za-z_]\\w*\\.)?[A-Za-z_]\\w*");

    /**
     * One outbox table.
     *
     * @param columns selects the id and aggregate columns, to show that they exist
     * @param pending counts the rows that are still to be sent
     * @param topics where its events go
     */
    public record Outbox(
            String database,
            String table,
            String idColumn,
            String aggregateColumn,
            Query columns,
            @Nullable Query pending,
            EventIdPlace eventId,
            List<Glob> topics) {

        public String unqualifiedTable() {
            return table.substring(table.indexOf('.') + 1);
        }

        public String name() {
            return database + "." + table;
        }
    }

    /** Where a record has its row's id: in a header, in its JSON body or, with neither, as its key. */
    public record EventIdPlace(
            @Nullable String header, @Nullable JsonPath body) {}

    /** Where to put a fresh id. A record that contains one of the {@code except} texts keeps its own. */
    public record NewMessageId(
            @Nullable String header, @Nullable JsonPath body, List<String> except) {}

    public boolean isDeadLetter(String topic) {
        return deadLetters.stream().anyMatch(glob -> glob.matches(topic));
    }

    static Messaging read(Fields top, Set<String> databases, boolean usesBroker, Variables variables) {
        List<Outbox> outboxes = top.items("outboxes").stream()
                .map(item ->
                        item.fields("database", "table", "id", "aggregate", "pending", "eventId", "topics", "when"))
                .filter(variables::allow)
                .map(outbox -> outbox(outbox, databases))
                .toList();
        if (!outboxes.isEmpty() && !usesBroker) {
            throw top.get("outboxes").error("there are outboxes, but no service is given ${kafka.bootstrap}");
        }
        return new Messaging(
                outboxes,
                top.texts("deadLetters").stream().map(Glob::new).toList(),
                top.find("newMessageId").map(Messaging::newMessageId).orElse(null));
    }

    private static Outbox outbox(Fields outbox, Set<String> databases) {
        Value table = outbox.get("table");
        if (!TABLE.matcher(table.text()).matches()) {
            throw table.error("expected a table's name, with or without its schema");
        }
        String database = Query.read(outbox, "table", databases).database();
        String id = outbox.text("id").orElse("id");
        String aggregate = outbox.text("aggregate").orElse(id);
        String from = " from " + table.text();
        return new Outbox(
                database,
                table.text().toLowerCase(Locale.ROOT),
                id,
                aggregate,
                Query.of(table.place(), database, "select " + id + ", " + aggregate + from + " limit 0"),
                outbox.find("pending")
                        .map(pending -> Query.of(
                                pending.place(), database, "select count(*)" + from + " where " + pending.text()))
                        .orElse(null),
                eventId(outbox.get("eventId")),
                outbox.find("topics").map(Value::texts).orElse(List.of("*")).stream()
                        .map(Glob::new)
                        .toList());
    }

    private static EventIdPlace eventId(Value value) {
        if (value.isMapping()) {
            return new EventIdPlace(value.fields("header").get("header").text(), null);
        }
        return new EventIdPlace(null, value.text().equalsIgnoreCase("key") ? null : InstructionReader.jsonPath(value));
    }

    private static NewMessageId newMessageId(Value value) {
        Fields places = value.fields("header", "body", "except");
        if (places.find("header").isEmpty() && places.find("body").isEmpty()) {
            throw value.error("'header' or 'body' is needed");
        }
        return new NewMessageId(
                places.text("header").orElse(null),
                places.find("body").map(InstructionReader::jsonPath).orElse(null),
                places.texts("except"));
    }
}
