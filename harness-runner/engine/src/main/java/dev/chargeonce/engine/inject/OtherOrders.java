package dev.chargeonce.engine.inject;

import static java.util.stream.Collectors.toCollection;

import dev.chargeonce.engine.client.Customer;
import dev.chargeonce.engine.stack.Background;
import dev.chargeonce.history.Key;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;

/** Tells a refusal that is to outlast the other orders of its round when they have ended. */
final class OtherOrders {
    private static final Duration POLL = Duration.ofMillis(100);

    private final RoundActions actions;
    private final Predicate<Key> isRefused;
    private final AtomicBoolean watching = new AtomicBoolean();
    private volatile boolean ended;

    OtherOrders(RoundActions actions, Predicate<Key> isRefused) {
        this.actions = actions;
        this.isRefused = isRefused;
    }

    /** It begins to look when it is first asked. */
    boolean haveEnded() {
        if (!watching.getAndSet(true)) {
            Background background = actions.stack().background();
            var unused = background.run(() -> {
                List<Customer> open = actions.customers().stream()
                        .filter(customer -> !isRefused.test(customer.key()))
                        .collect(toCollection(ArrayList::new));
                background.until(POLL, Duration.ofDays(7), () -> {
                    open.removeIf(customer -> ended || (customer.hasSetOff() && customer.isSeenFinal()));
                    return open.isEmpty();
                });
                ended = true;
            });
        }
        return ended;
    }

    void stopLooking() {
        ended = true;
    }
}
