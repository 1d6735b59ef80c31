package dev.chargeonce.gateway;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chargeonce.gateway.LedgerEntry.Kind;
import dev.chargeonce.gateway.Payment.State;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One Toss payment, from its window on. Toss calls a refund a cancel. */
final class TossPayment implements Payment.Watcher, ProviderDialect.Page {
    private static final Duration TIME_TO_AUTHENTICATE = Duration.ofMinutes(30);
    private static final Duration TIME_TO_CONFIRM = Duration.ofMinutes(10);

    /** The statuses of a payment that has taken no money. */
    private enum Stage {
        READY,
        IN_PROGRESS,
        WAITING_FOR_DEPOSIT,
        ABORTED,
        EXPIRED
    }

    private final Provider provider;
    private final Payment money;
    private final TossOrder order;
    private Stage stage = Stage.READY;
    private boolean declinedCard;
    private boolean byTransfer;
    private boolean authenticated;
    private @Nullable TossVirtualAccount account;
    private @Nullable Instant approvedAt;
    private @Nullable ObjectNode failure;
    private String lastTransactionKey = Tokens.next("txn");
    private Timers.@Nullable Timer expiry;

    TossPayment(Provider provider, Payment money, TossOrder order) {
        this.provider = provider;
        this.money = money;
        this.order = order;
        approvedAt = money.state() == State.CHARGED ? order.requestedAt() : null;
        money.watch(this);
    }

    void openWindow(Call cause) {
        expireAfter(TIME_TO_AUTHENTICATE, cause);
    }

    /** The customer has chosen how to pay, and the service must now confirm. */
    void authenticate(boolean declined, boolean transfer) {
        stage = Stage.IN_PROGRESS;
        authenticated = true;
        declinedCard = declined;
        byTransfer = transfer;
    }

    private void expireAfter(Duration delay, Call cause) {
        Timers.cancel(expiry);
        expiry = provider.timers().expiry(delay, () -> reach(Stage.EXPIRED, cause.later()));
    }

    private void reach(Stage next, Call cause) {
        stage = next;
        announce(cause);
    }

    private void abort(String code, String message, Call cause) {
        failure = Json.object().put("code", code).put("message", message);
        money.decline(Kind.CHARGE, cause);
        if (stage != Stage.ABORTED) {
            reach(Stage.ABORTED, cause);
        }
    }

    Reply confirm(Call call) {
        if (money.state() == State.OPEN && (stage == Stage.EXPIRED || !authenticated)) {
            return TossDialect.error(
                    404, "NOT_FOUND_PAYMENT_SESSION", "The time to pay has run out, or has not begun.");
        }
        if (isTaken()) {
            money.stop(Kind.CHARGE, call, "the payment was already confirmed");
            return TossDialect.error(400, "ALREADY_PROCESSED_PAYMENT", "This payment has already been processed.");
        }
        if (byTransfer) {
            account = new TossVirtualAccount(call, provider.now());
            money.note(call);
            reach(Stage.WAITING_FOR_DEPOSIT, call);
        } else if (declinedCard) {
            abort("REJECT_CARD_PAYMENT", "The card was declined.", call);
            return Reply.of(403, requireNonNull(failure));
        } else {
            money.confirm(Kind.CHARGE, call);
        }
        return reply();
    }

    @Override
    public Landing act(Visit visit) {
        if (money.state() == State.OPEN) {
            if (account != null) {
                transfer(account, visit);
            } else if (stage == Stage.READY || (stage == Stage.IN_PROGRESS && visit.action() == CustomerAction.LEAVE)) {
                choose(visit);
            }
        }
        if (visit.action() == CustomerAction.LEAVE) {
            return new Landing(Landing.Status.LEFT, key());
        }
        boolean failing = visit.action() == CustomerAction.FAIL;
        if (failing && stage == Stage.ABORTED && !authenticated) {
            return new Landing(Landing.Status.FAILED, key())
                    .at(visit.call().orNull("failUrl"))
                    .with("code", "PAY_PROCESS_ABORTED")
                    .with("message", "The payment failed.")
                    .with("orderId", order.id());
        }
        boolean unpaidAccount = account != null && money.state() != State.CHARGED;
        if (unpaidAccount
                && (money.state() == State.CANCELLED || requireNonNull(account).isOverdue(provider.now()))) {
            return new Landing(failing ? Landing.Status.FAILED : Landing.Status.CLOSED, key());
        }
        if (failing || !authenticated || stage == Stage.EXPIRED) {
            return new Landing(Landing.Status.CLOSED, key());
        }
        if (visit.action() != CustomerAction.PAY) {
            return new Landing(money.state() == State.CHARGED ? Landing.Status.PAID : Landing.Status.CLOSED, key());
        }
        return new Landing(Landing.Status.APPROVED, key())
                .at(visit.call().orNull("successUrl"))
                .with("paymentType", "NORMAL")
                .with("orderId", order.id())
                .with("paymentKey", key())
                .with("amount", order.written(money.amount()).toPlainString());
    }

    private void choose(Visit visit) {
        switch (visit.action()) {
            case PAY -> {
                authenticate(visit.declinedCard(), visit.byTransfer());
                expireAfter(TIME_TO_CONFIRM, visit.call());
            }
            case FAIL -> abort("PAY_PROCESS_ABORTED", "The payment failed.", visit.call());
            case LEAVE -> visit.after().ifPresent(delay -> expireAfter(delay, visit.call()));
            default -> {}
        }
    }

    /** Toss sends no webhook when the date passes: the service must watch it. */
    private void transfer(TossVirtualAccount issued, Visit visit) {
        if (issued.isOverdue(provider.now())) {
            return;
        }
        switch (visit.action()) {
            case DEPOSIT -> money.confirm(Kind.CHARGE, visit.call());
            case FAIL -> issued.closeAt(provider.now());
            case LEAVE ->
                visit.after().ifPresent(delay -> issued.closeAt(provider.now().plus(delay)));
            default -> {}
        }
    }

    @Override
    public void changed(Kind kind, Call cause) {
        if (money.state() == State.CHARGED) {
            approvedAt = provider.now();
        }
        lastTransactionKey = Tokens.next("txn");
        announce(cause);
    }

    @Override
    public void refundAccepted(Refund refund, Call cause) {
        lastTransactionKey = refund.id();
        announce(cause);
    }

    @Override
    public void refundEnded(Refund refund, Call cause) {
        TossWebhooks.cancelChanged(provider, this, order.cancelJson(refund), cause);
    }

    private void announce(Call cause) {
        Timers.cancel(expiry);
        expiry = null;
        // The approval of a billing key's payment is told in its reply alone.
        if (!order.byBillingKey() || !money.refunds().isEmpty()) {
            TossWebhooks.statusChanged(provider, this, cause);
        }
    }

    Reply reply() {
        return Reply.ok(json());
    }

    ObjectNode json() {
        var json = order.paymentJson(money)
                .put("status", status())
                .put("method", !authenticated && approvedAt == null ? null : byTransfer ? "가상계좌" : "카드")
                .put("approvedAt", approvedAt == null ? null : KoreanTime.format(approvedAt))
                .put("lastTransactionKey", lastTransactionKey)
                .put("secret", account == null ? null : account.secret());
        json.set("failure", failure);
        json.set("virtualAccount", account == null ? null : account.json(provider.now()));
        json.set("card", approvedAt == null || byTransfer ? null : order.cardJson(money.amount()));
        json.set("receipt", isTaken() ? Json.object().put("url", "https://pay.toss.invalid/receipt/" + key()) : null);
        return json;
    }

    private String status() {
        return switch (money.state()) {
            case OPEN -> stage.name();
            case AUTHORIZED -> Stage.IN_PROGRESS.name();
            case CANCELLED -> "CANCELED";
            case CHARGED ->
                money.refunded().isZero() ? "DONE" : money.refundable().isZero() ? "CANCELED" : "PARTIAL_CANCELED";
        };
    }

    /** Whether it was confirmed, which uses up its order's id. */
    boolean isTaken() {
        return money.state() != State.OPEN || account != null;
    }

    boolean hasVirtualAccount() {
        return account != null;
    }

    boolean failedInItsWindow() {
        return stage == Stage.ABORTED && !authenticated;
    }

    boolean hasDeclinedCard() {
        return declinedCard;
    }

    String key() {
        return money.id();
    }

    TossOrder order() {
        return order;
    }

    Payment money() {
        return money;
    }
}
