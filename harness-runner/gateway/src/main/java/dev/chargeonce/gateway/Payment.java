package dev.chargeonce.gateway;

import dev.chargeonce.history.Amount;

import dev.chargeonce.gateway.LedgerEntry.Kind;
import org.jspecify.annotations.Nullable;

/** The money of one payment, under the limits that every provider enforces. Each move goes to the listener. */
final class Payment {
    enum State {
        OPEN,
        AUTHORIZED,
        CHARGED,
        CANCELLED
    }

    private final String id;
    private final long amount;
    private final @Nullable String currency;
    private final GatewayListener listener;
    private String earlierText;
    private State state = State.OPEN;
    private long charged;
    private long refunded;

    Payment(String id, long amount, @Nullable String currency, String requestText, GatewayListener listener) {
        this.id = id;
        this.amount = amount;
        this.currency = currency;
        this.earlierText = requestText;
        this.listener = listener;
    }

    /** Charges or authorizes the whole amount. False if the payment is past that. */
    boolean confirm(Kind kind, Call call) {
        if (state != State.OPEN) {
            if (state != State.CANCELLED) {
                stop(kind, call, "the payment was already confirmed");
            }
            return false;
        }
        var entry = entry(kind, id, amount, call);
        earlierText = entry.requestText();
        state = kind == Kind.CHARGE ? State.CHARGED : State.AUTHORIZED;
        charged = kind == Kind.CHARGE ? amount : 0;
        listener.moved(entry);
        return true;
    }

    /** Takes up to the authorized amount, once, and lets the rest go. */
    boolean capture(long part, Call call) {
        var entry = entry(Kind.CAPTURE, Tokens.next("txn"), part, call);
        if (state == State.CHARGED) {
            listener.stopped(entry, "the payment was already captured");
        }
        if (state != State.AUTHORIZED || part > amount) {
            return false;
        }
        state = State.CHARGED;
        charged = part;
        listener.moved(entry);
        return true;
    }

    /** Ends a payment that took no money, and voids its authorization if it has one. */
    boolean cancel(Call call) {
        if (state == State.CHARGED || state == State.CANCELLED) {
            return false;
        }
        if (state == State.AUTHORIZED) {
            listener.moved(entry(Kind.VOID, Tokens.next("txn"), amount, call));
        }
        state = State.CANCELLED;
        return true;
    }

    /** Gives back part of what was charged. False if less than that remains. */
    boolean refund(String refundId, long part, @Nullable String otherCurrency, Call call) {
        if (state != State.CHARGED) {
            return false;
        }
        var entry = entry(Kind.REFUND, refundId, part, otherCurrency == null ? currency : otherCurrency, call);
        if (part > refundable()) {
            listener.stopped(entry, "only " + refundable() + " of " + charged + " was left to refund");
            return false;
        }
        refunded += part;
        listener.moved(entry);
        return true;
    }

    /** What a refund with no amount asks for: the rest or, if there is none, the whole charge over again. */
    long fullRefund() {
        return refundable() > 0 ? refundable() : charged;
    }

    void decline(Kind kind, Call call) {
        listener.declined(entry(kind, id, amount, call));
    }

    /** Reports a near miss at the whole amount. */
    void stop(Kind kind, Call call, String reason) {
        listener.stopped(entry(kind, id, amount, call), reason);
    }

    private LedgerEntry entry(Kind kind, String entryId, long entryAmount, Call call) {
        return entry(kind, entryId, entryAmount, currency, call);
    }

    private LedgerEntry entry(Kind kind, String entryId, long entryAmount, @Nullable String entryCurrency, Call call) {
        var parentId = kind == Kind.CHARGE || kind == Kind.AUTHORIZATION ? null : id;
        var text = call.text();
        var allText = earlierText.equals(text) ? text : earlierText + "\n" + text;
        return new LedgerEntry(
                kind, entryId, parentId, new Amount(entryAmount), call.idempotencyKey(), allText, null, entryCurrency);
    }

    String id() {
        return id;
    }

    long amount() {
        return amount;
    }

    State state() {
        return state;
    }

    long charged() {
        return charged;
    }

    long refundable() {
        return charged - refunded;
    }
}
