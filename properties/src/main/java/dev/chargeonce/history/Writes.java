package dev.chargeonce.history;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/** The subject of a commit: the tables that it wrote, as in {@code insert:outbox_events,payments update:sagas}. */
public record Writes(Set<Write> all) {

    public record Write(String verb, String table) {}

    /** In the subject of a statement, the verb before a routine, which is no table. */
    public static final String CALL = "call";

    private static final List<String> VERBS = List.of("insert", "update", "merge", "delete");

    public static Writes parse(String subject) {
        Set<Write> all = new HashSet<>();
        for (String group : subject.split(" ", -1)) {
            int colon = group.indexOf(':');
            for (String table : group.substring(colon + 1).split(",", -1)) {
                all.add(new Write(group.substring(0, Math.max(colon, 0)), table));
            }
        }
        return new Writes(all);
    }

    public Set<String> tables() {
        return all.stream()
                .filter(write -> !write.verb.equals(CALL))
                .map(Write::table)
                .collect(toSet());
    }

    public boolean insertInto(Set<String> tables) {
        return all.stream().anyMatch(write -> write.verb.equals("insert") && tables.contains(write.table));
    }

    /** Whether it only updates or deletes rows of these tables. */
    public boolean onlyMaintain(Set<String> tables) {
        return all.stream().allMatch(write -> !write.verb.equals("insert") && tables.contains(write.table));
    }

    /** The table, if it only updates or deletes rows of that one, as a poller does when it claims or marks them. */
    public Optional<String> tendedTable() {
        return all.stream().map(Write::table).findFirst().filter(table -> onlyMaintain(Set.of(table)));
    }

    /** Sorted, so that the name does not depend on the order in which a framework flushes. */
    @Override
    public String toString() {
        StringJoiner subject = new StringJoiner(" ");
        for (String verb : VERBS) {
            String tables = all.stream()
                    .filter(write -> write.verb.equals(verb))
                    .map(Write::table)
                    .sorted()
                    .collect(joining(","));
            if (!tables.isEmpty()) {
                subject.add(verb + ":" + tables);
            }
        }
        return subject.toString();
    }
}
