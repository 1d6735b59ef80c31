package dev.chargeonce.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.chargeonce.api.Clock;
import dev.chargeonce.api.Unreachable;
import dev.chargeonce.api.commit.CommitAttempt;
import dev.chargeonce.api.commit.Signature;
import dev.chargeonce.api.step.BrokerRecord;
import dev.chargeonce.api.step.Message;
import dev.chargeonce.api.step.TableAccess;
import dev.chargeonce.api.store.Database;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.Writes;
import dev.chargeonce.testkit.fake.FakeKeyValueStore;
import dev.chargeonce.testkit.fake.FakeStore;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Takes an order, charges it in a worker, and publishes an event through an outbox. With no quirk it is correct. */
final class FakeShop {
    enum Quirk {
        NEW_GATEWAY_KEY_FOR_EACH_TRY,
        MARKS_A_ROW_BEFORE_SENDING_IT,
        FORGETS_ORDERS_IN_A_RESTART,
        /** For longer than any timer that its file states. */
        WAITS_BEFORE_IT_CHARGES,
        REMEMBERS_KEYS_ONLY_IN_THE_CACHE,
        /** As with a promotion: those of the control get a further call, and later ones do not. */
        ONLY_EARLY_ORDERS_MAKE_A_SECOND_CALL,
        ONLY_EARLY_ORDERS_GET_POINTS,
        CHECKS_A_REFUND_ONLY_BEFORE_ITS_COMMIT,
        MAKES_CENTS_WITH_A_DOUBLE,
        TAKES_A_FAILED_READ_FOR_NO_ROW,
        COUNTS_ONLY_PAID_ORDERS_AGAINST_STOCK,
        ONE_GATEWAY_KEY_FOR_ALL_REFUNDS
    }

    /** The step's outcome is unknown, so whatever made it must be tried again. */
    static final class StepFailed extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private static final int EARLY_ORDERS = 2;
    private static final Duration POLL = Duration.ofMillis(50);
    private static final Duration TIMEOUT = Duration.ofMillis(500);

    private final FakeTestbed testbed;
    private final Clock clock;
    private final Set<Quirk> quirks;
    private final FakeProcess process;
    private final Set<String> takenInThisLife = new HashSet<>();
    private int tries;

    FakeShop(FakeTestbed testbed, Set<Quirk> quirks) {
        this.testbed = testbed;
        this.clock = testbed.clock;
        this.quirks = quirks;
        this.process = new FakeProcess("shop", clock, life -> {
            takenInThisLife.clear();
            poll(life, "select * from orders where status = 'pending'", order -> charge(life, order));
            poll(life, "select * from outbox where sent is null", row -> relay(life, row));
        });
    }

    FakeProcess process() {
        return process;
    }

    /** A number with a point is in dollars. */
    private long cents(String number) {
        if (quirks.contains(Quirk.MAKES_CENTS_WITH_A_DOUBLE)) {
            return (long) (Double.parseDouble(number) * 100);
        }
        return Long.parseLong(number.replace(".", ""));
    }

    /** Returns the status of its answer. */
    String refund(FakeProcess.Life life, String key, String refundKey, String dollars) {
        String ofOrder = " where order_key = '" + key + "'";
        Map<String, String> order = select("select * from orders" + ofOrder).get(0);
        BooleanSupplier stored =
                () -> !select("select * from refunds" + ofOrder + " and refund_key = '" + refundKey + "'")
                        .isEmpty();
        BooleanSupplier fits = () -> !stored.getAsBoolean()
                && cents(dollars)
                                + select("select dollars from refunds" + ofOrder).stream()
                                        .mapToLong(row -> cents(row.get("dollars")))
                                        .sum()
                        <= Long.parseLong(order.get("amount"));
        if (fits.getAsBoolean()) {
            commit(
                    life,
                    key,
                    quirks.contains(Quirk.CHECKS_A_REFUND_ONLY_BEFORE_ITS_COMMIT) ? () -> !stored.getAsBoolean() : fits,
                    "insert into refunds (order_key, refund_key, dollars) values ('%s', '%s', '%s')"
                            .formatted(key, refundKey, dollars));
        }
        if (!stored.getAsBoolean()) {
            return "409";
        }
        Set<String> ids = Set.of(key, order.get("id"));
        step(
                life,
                "gateway",
                Message.request(StepKind.CALL, "refund", ids, true),
                () -> testbed.refund(
                        quirks.contains(Quirk.ONE_GATEWAY_KEY_FOR_ALL_REFUNDS) ? key + "/refund" : key + refundKey,
                        cents(dollars),
                        ids));
        return "202";
    }

    /** A product that was never set up does not run out. */
    private boolean isInStock(String product) {
        String counted = quirks.contains(Quirk.COUNTS_ONLY_PAID_ORDERS_AGAINST_STOCK) ? " and status = 'paid'" : "";
        return select("select stock from products where ref = '" + product + "'").stream()
                .allMatch(row -> select("select id from orders where product = '" + product + "'" + counted)
                                .size()
                        < Long.parseLong(row.get("stock")));
    }

    /** Returns the body of its answer, which is empty if the product is sold out. */
    String takeOrder(FakeProcess.Life life, String key, String price, String product) {
        long amount = cents(price);
        String ofKey = "select id from orders where order_key = '" + key + "'";
        boolean trustsCache = quirks.contains(Quirk.REMEMBERS_KEYS_ONLY_IN_THE_CACHE);
        boolean readFails =
                !testbed.linkTo("fakedb").lets(new TableAccess("select:orders", Set.of("orders"), Set.of()), key);
        if (readFails && !quirks.contains(Quirk.TAKES_A_FAILED_READ_FOR_NO_ROW)) {
            throw new StepFailed();
        }
        if (readFails || (trustsCache ? inCache("get " + key) : select(ofKey)).isEmpty()) {
            takenInThisLife.add(key);
            commit(
                    life,
                    key,
                    () -> (trustsCache || readFails || select(ofKey).isEmpty()) && isInStock(product),
                    "insert into orders (order_key, amount, status, product) values ('%s', %d, 'pending', '%s')"
                            .formatted(key, amount, product));
            if (select(ofKey).isEmpty()) {
                return "";
            }
            step(
                    life,
                    "fakekv",
                    Message.command("lease {id}", Set.of(key), List.of(key)),
                    () -> inCache("lease " + key + " taken"));
        }
        return "{\"id\": " + select(ofKey).get(0).get("id") + "}";
    }

    private void charge(FakeProcess.Life life, Map<String, String> order) {
        String key = order.get("order_key");
        String id = order.get("id");
        if (quirks.contains(Quirk.FORGETS_ORDERS_IN_A_RESTART) && !takenInThisLife.contains(key)) {
            return;
        }
        if (quirks.contains(Quirk.WAITS_BEFORE_IT_CHARGES)) {
            clock.await(clock.after(Duration.ofSeconds(3)));
        }
        String gatewayKey = quirks.contains(Quirk.NEW_GATEWAY_KEY_FOR_EACH_TRY) ? id + "/" + tries++ : id;
        Set<String> ids = Set.of(key, id);
        step(
                life,
                "gateway",
                Message.request(StepKind.CALL, "charge", ids, true),
                () -> testbed.charge(gatewayKey, Long.parseLong(order.get("amount")), ids));
        boolean isEarly = select("select id from orders").size() <= EARLY_ORDERS;
        if (isEarly && quirks.contains(Quirk.ONLY_EARLY_ORDERS_MAKE_A_SECOND_CALL)) {
            step(life, "gateway", Message.request(StepKind.CALL, "capture", ids, true), () -> {});
        }
        if (isEarly && quirks.contains(Quirk.ONLY_EARLY_ORDERS_GET_POINTS)) {
            commit(life, key, () -> true, "insert into points (order_id, amount) values (" + id + ", 1)");
        }
        commit(
                life,
                key,
                () -> !select("select id from orders where status = 'pending' and id = " + id)
                        .isEmpty(),
                "update orders set status = 'paid' where id = " + id,
                "insert into outbox (order_key) values ('" + key + "')");
    }

    private void relay(FakeProcess.Life life, Map<String, String> row) {
        String key = row.get("order_key");
        byte[] body = ("{\"event\": " + row.get("id") + ", \"order\": \"" + key + "\"}").getBytes(UTF_8);
        var record = new BrokerRecord("paid", 0, key.getBytes(UTF_8), body, List.of());
        List<Runnable> steps = Arrays.asList(
                () -> step(
                        life,
                        "fakebus",
                        Message.of(StepKind.PRODUCE, record, Set.of(key)),
                        () -> testbed.bus.publish(record)),
                () -> commit(life, key, () -> true, "update outbox set sent = 'yes' where id = " + row.get("id")));
        if (quirks.contains(Quirk.MARKS_A_ROW_BEFORE_SENDING_IT)) {
            Collections.reverse(steps);
        }
        steps.forEach(Runnable::run);
    }

    private void poll(FakeProcess.Life life, String query, Consumer<Map<String, String>> handler) {
        var unused = clock.start(() -> {
            while (true) {
                clock.await(clock.after(POLL));
                life.goOn();
                tolerating(() -> select(query).forEach(row -> tolerating(() -> handler.accept(row))));
            }
        });
    }

    private static void tolerating(Runnable work) {
        try {
            work.run();
        } catch (StepFailed | Unreachable e) {
            // The next poll finds the row again.
        }
    }

    /** {@code stillDue} stands for a unique key or a guarded update, and is asked as the commit arrives. */
    private void commit(FakeProcess.Life life, String key, BooleanSupplier stillDue, String... statements) {
        Set<Writes.Write> writes = Stream.of(statements)
                .map(statement -> statement.replace(" into ", " ").split(" ", 3))
                .map(words -> new Writes.Write(words[0], words[1]))
                .collect(toSet());
        for (Writes.Write write : writes) {
            Set<String> table = Set.of(write.table());
            if (!testbed.linkTo("fakedb")
                    .lets(new TableAccess(new Writes(Set.of(write)).toString(), table, table), key)) {
                throw new StepFailed();
            }
        }
        step(life, "fakedb", Message.commit(writes, Set.of(key)), () -> {
            CommitAttempt attempt = testbed.known
                    .writesIn("fakedb", "shop")
                    .attempt(new CommitAttempt(
                            Instant.now(), new Signature(writes, Set.of()), Set.of(key), unseen -> {}));
            if (stillDue.getAsBoolean()) {
                testbed.database.commit("shop", statements);
            }
            attempt.answer();
        });
    }

    private void step(FakeProcess.Life life, String peer, Message message, Runnable atThePeer) {
        life.goOn();
        CompletableFuture<Void> gone =
                CompletableFuture.anyOf(life.ended, clock.after(TIMEOUT)).thenAccept(any -> {});
        Optional<String> answer = testbed.linkTo(peer).send(message, gone, () -> {
            atThePeer.run();
            return "done";
        });
        life.goOn();
        if (answer.isEmpty()) {
            throw new StepFailed();
        }
    }

    private List<Map<String, String>> select(String text) {
        return testbed.database.query(
                FakeStore.SYNTAX.parse("the shop", new Database("fakedb", "shop"), text), Map.of());
    }

    private List<Map<String, String>> inCache(String text) {
        return testbed.cache.query(
                FakeKeyValueStore.SYNTAX.parse("the shop", new Database("fakekv", "fakekv"), text), Map.of());
    }
}
