package dev.chargeonce.observe;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.history.Ids;
import dev.chargeonce.plan.Workload;
import dev.chargeonce.system.Messaging;
import dev.chargeonce.system.Query;
import dev.chargeonce.system.SystemFile;
import java.util.List;
import java.util.Map;

/**
 * Moves each sequence into a stretch of its own among the telltale serial numbers. An order's id of 17 could be any
 * quantity, while one of 2104000017 can be followed as a UUID can.
 */
public final class Sequences {
    private static final String LIST = """
            select s.seqrelid::regclass::text as name, t.relname as owner, a.attname as owner_column
            from pg_sequence s
            left join pg_depend d on d.objid = s.seqrelid and d.classid = 'pg_class'::regclass and d.deptype in ('a', 'i')
            left join pg_class t on t.oid = d.refobjid
            left join pg_attribute a on a.attrelid = d.refobjid and a.attnum = d.refobjsubid
            where s.seqincrement > 0 and s.seqmax >= 2147483647 and s.seqstart < 2100000000
            order by 1
            """;

    private static final int NUMBERS_FOR_EACH_STEP = 8;

    private record Sequence(String database, String name) {}

    private Sequences() {}

    /** A later stack of the run starts further on, by {@code stepsSoFar}, so that its ids are not those of earlier keys. */
    public static void makeTraceable(SystemFile system, Databases databases, long stepsSoFar) {
        List<Sequence> all = system.databases().stream()
                .flatMap(database -> databases.run(Databases.own(database, LIST), Map.of()).stream()
                        .filter(row ->
                                system.messaging().outboxes().stream().noneMatch(outbox -> ordersRowsOf(outbox, row)))
                        .map(row -> new Sequence(database, requireNonNull(row.get("name")))))
                .toList();
        for (int index = 0; index < all.size(); index++) {
            Sequence sequence = all.get(index);
            long stretch = (Ids.SERIALS - Workload.NUMBERS) / all.size();
            long first = Ids.FIRST_SERIAL
                    + Workload.NUMBERS
                    + stretch * index
                    + (stepsSoFar * NUMBERS_FOR_EACH_STEP) % (stretch / 2);
            databases.run(
                    new Query(
                            "the harness",
                            sequence.database,
                            "select setval(?::regclass, ?::bigint)",
                            List.of("name", "first")),
                    Map.of("name", sequence.name, "first", first));
        }
    }

    /** A relay may keep such a number as its cursor, which would tie the next key's steps to the last one's. */
    private static boolean ordersRowsOf(Messaging.Outbox outbox, Map<String, String> sequence) {
        return outbox.unqualifiedTable().equalsIgnoreCase(sequence.get("owner"))
                && !outbox.idColumn().equalsIgnoreCase(sequence.get("owner_column"));
    }
}
