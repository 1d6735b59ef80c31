package dev.chargeonce.gateway;

import dev.chargeonce.api.Clock;
import dev.chargeonce.history.Amount;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The payments of every dialect and declared route, with all that happens to them in one order. The listener keeps the entries. */
final class Ledger {
    private final GatewayListener listener;
    private final Clock clock;
    private final Timers timers;
    private final Recent<Payment> byId = new Recent<>();
    private final Recent<Payment> byDeclaredName = new Recent<>();
    private final Recent<Payment> byAlias = new Recent<>();

    Ledger(GatewayListener listener, Clock clock) {
        this.listener = listener;
        this.clock = clock;
        timers = new Timers(clock, this);
    }

    /** Payments are read and changed only inside this. */
    synchronized <T> T exclusively(Supplier<T> work) {
        return work.get();
    }

    Payment open(String id, Amount amount, @Nullable String currency, String requestText) {
        var payment = new Payment(id, amount, currency, requestText, this);
        byId.put(id, payment);
        return payment;
    }

    /** What stood at the {@code of} of the declared route that made the payment. */
    void declareName(String name, Payment payment) {
        byDeclaredName.put(name, payment);
    }

    /** Another name that a dialect has for the payment, such as its order's id. */
    void alias(String name, Payment payment) {
        byAlias.put(name, payment);
    }

    Optional<Payment> find(String name) {
        return byDeclaredName.find(name).or(() -> byId.find(name)).or(() -> byAlias.find(name));
    }

    /** A payment that a declared route made, and that the dialect has not shown yet. */
    Optional<Payment> findUnwatched(String name) {
        return find(name).filter(payment -> !payment.isWatched());
    }

    GatewayListener listener() {
        return listener;
    }

    Timers timers() {
        return timers;
    }

    Instant now() {
        return clock.wallTime();
    }

    synchronized void oddAnswerGiven(OddAnswer answer, String tag) {
        listener.oddAnswerGiven(answer, tag);
    }

    synchronized void missingPlace(OwnRoute route, String field, String place) {
        listener.missingPlace(route, field, place);
    }

    synchronized void unknownRoute(String method, String path) {
        listener.unknownRoute(method, path);
    }
}
