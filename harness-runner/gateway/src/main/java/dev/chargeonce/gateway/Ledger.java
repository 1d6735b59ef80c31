package dev.chargeonce.gateway;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Puts all that happens to payments in one order. It keeps no entries: the listener does. */
final class Ledger {
    private final GatewayListener listener;

    Ledger(GatewayListener listener) {
        this.listener = listener;
    }

    /** Payments are read and changed only inside this. */
    synchronized <T> T exclusively(Supplier<T> work) {
        return work.get();
    }

    Payment open(String id, long amount, @Nullable String currency, Call call) {
        return new Payment(id, amount, currency, call.text(), listener);
    }

    /** A move that no payment's limits apply to. */
    void enter(LedgerEntry entry) {
        listener.moved(entry);
    }

    synchronized void missingPlace(OwnRoute route, String field, String place) {
        listener.missingPlace(route, field, place);
    }

    synchronized void unknownRoute(String method, String path) {
        listener.unknownRoute(method, path);
    }
}
