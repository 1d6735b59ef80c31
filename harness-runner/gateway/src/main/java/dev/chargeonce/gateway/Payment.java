package dev.chargeonce.gateway;

import dev.chargeonce.gateway.LedgerEntry.Kind;
import dev.chargeonce.history.Amount;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The money of one payment, under the limits that every provider enforces. Each move goes to the listener. */
final class Payment {
    enum State {
        OPEN,
        AUTHORIZED,
        CHARGED,
        CANCELLED
    }

    /** A dialect's view of the payment. It hears of each change, whichever route made it. */
    interface Watcher {
        /** The kind is {@code VOID} for any cancel, even one that had no authorization to void. */
        void changed(Kind kind, Call cause);

        void refundAccepted(Refund refund, Call cause);

        /** A refund that was pending has succeeded or failed. */
        void refundEnded(Refund refund, Call cause);
    }

    private final String id;
    private final @Nullable String currency;
    private final Ledger ledger;
    private final List<Refund> refunds = new ArrayList<>(0);
    private Optional<Watcher> watcher = Optional.empty();
    private Amount amount;
    private String earlierText;
    private State state = State.OPEN;
    private Amount charged = Amount.ZERO;

    Payment(String id, Amount amount, @Nullable String currency, String requestText, Ledger ledger) {
        this.id = id;
        this.amount = amount;
        this.currency = currency;
        this.earlierText = requestText;
        this.ledger = ledger;
    }

    void watch(Watcher view) {
        watcher = Optional.of(view);
    }

    /** Keeps a call that changed the payment, since its ids may be all that ties the payment to an order. */
    void note(Call call) {
        earlierText = textWith(call);
    }

    void changeAmount(Amount other) {
        if (state != State.OPEN) {
            throw new IllegalStateException("The amount of " + id + " is fixed");
        }
        amount = other;
    }

    /** Charges or authorizes the whole amount. False if the payment is past that. */
    boolean confirm(Kind kind, Call call) {
        if (state != State.OPEN) {
            if (state != State.CANCELLED) {
                stop(kind, call, "the payment was already confirmed");
            }
            return false;
        }
        note(call);
        state = kind == Kind.CHARGE ? State.CHARGED : State.AUTHORIZED;
        charged = kind == Kind.CHARGE ? amount : Amount.ZERO;
        ledger.listener().moved(entry(kind, id, amount, currency, call));
        watcher.ifPresent(view -> view.changed(kind, call));
        return true;
    }

    /** Takes up to the authorized amount, once, and lets the rest go. */
    boolean capture(Amount part, Call call) {
        var entry = entry(Kind.CAPTURE, Tokens.next("txn"), part, currency, call);
        if (state == State.CHARGED) {
            ledger.listener().stopped(entry, "the payment was already captured");
        }
        if (state != State.AUTHORIZED || part.compareTo(amount) > 0) {
            return false;
        }
        state = State.CHARGED;
        charged = part;
        ledger.listener().moved(entry);
        watcher.ifPresent(view -> view.changed(Kind.CAPTURE, call));
        return true;
    }

    /** Ends a payment that took no money, and voids its authorization if it has one. */
    boolean cancel(Call call) {
        if (state == State.CHARGED || state == State.CANCELLED) {
            return false;
        }
        if (state == State.AUTHORIZED) {
            ledger.listener().moved(entry(Kind.VOID, Tokens.next("txn"), amount, currency, call));
        }
        state = State.CANCELLED;
        watcher.ifPresent(view -> view.changed(Kind.VOID, call));
        return true;
    }

    /**
     * Gives back part of what was charged. Empty if less than that remains.
     *
     * @param ending asked only if the refund is accepted; empty makes it succeed at once
     */
    Optional<Refund> refund(
            String refundId,
            Amount part,
            @Nullable String otherCurrency,
            Call call,
            Supplier<Optional<Refund.Ending>> ending) {
        if (state != State.CHARGED) {
            return Optional.empty();
        }
        var entry = entry(Kind.REFUND, refundId, part, otherCurrency == null ? currency : otherCurrency, call);
        if (part.compareTo(refundable()) > 0) {
            ledger.listener().stopped(entry, "only " + refundable() + " of " + charged + " was left to refund");
            return Optional.empty();
        }
        var refund = new Refund(refundId, part, refundable().minus(part), call.parameters(), ledger.now());
        refunds.add(refund);
        var later = ending.get();
        // One that is bound to fail holds its part of the balance, but no money ever moves.
        if (later.filter(Refund.Ending::fails).isEmpty()) {
            ledger.listener().moved(entry);
        }
        later.ifPresentOrElse(
                end -> ledger.timers().outcome(end.delay(), () -> end(refund, end.fails(), entry, call.later())),
                () -> refund.end(Refund.Status.SUCCEEDED, refund.acceptedAt()));
        watcher.ifPresent(view -> view.refundAccepted(refund, call));
        return Optional.of(refund);
    }

    private void end(Refund refund, boolean fails, LedgerEntry entry, Call cause) {
        refund.end(fails ? Refund.Status.FAILED : Refund.Status.SUCCEEDED, ledger.now());
        if (fails) {
            ledger.listener().declined(entry);
        }
        watcher.ifPresent(view -> view.refundEnded(refund, cause));
    }

    /** What a refund with no amount asks for: the rest or, if there is none, the whole charge over again. */
    Amount fullRefund() {
        return refundable().isPositive() ? refundable() : charged;
    }

    void decline(Kind kind, Call call) {
        ledger.listener().declined(entry(kind, id, amount, currency, call));
    }

    /** Reports a near miss at the whole amount. */
    void stop(Kind kind, Call call, String reason) {
        ledger.listener().stopped(entry(kind, id, amount, currency, call), reason);
    }

    WebhookEvent event(String type, Call cause) {
        return new WebhookEvent(type, id, amount, textWith(cause));
    }

    private LedgerEntry entry(
            Kind kind, String entryId, Amount entryAmount, @Nullable String entryCurrency, Call call) {
        var parentId = kind == Kind.CHARGE || kind == Kind.AUTHORIZATION ? null : id;
        return new LedgerEntry(
                kind, entryId, parentId, entryAmount, call.idempotencyKey(), textWith(call), null, entryCurrency);
    }

    private String textWith(Call call) {
        var text = call.text();
        return earlierText.contains(text) ? earlierText : earlierText + "\n" + text;
    }

    boolean isWatched() {
        return watcher.isPresent();
    }

    String id() {
        return id;
    }

    Amount amount() {
        return amount;
    }

    @Nullable
    String currency() {
        return currency;
    }

    State state() {
        return state;
    }

    Amount charged() {
        return charged;
    }

    /** Oldest first, with those that failed. */
    List<Refund> refunds() {
        return Collections.unmodifiableList(refunds);
    }

    /** A pending refund counts. */
    Amount refunded() {
        return refunds.stream()
                .filter(refund -> refund.status() != Refund.Status.FAILED)
                .map(Refund::amount)
                .reduce(Amount.ZERO, Amount::plus);
    }

    Amount refundable() {
        return charged.minus(refunded());
    }
}
