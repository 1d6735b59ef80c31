package dev.chargeonce.gateway;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chargeonce.gateway.LedgerEntry.Kind;
import dev.chargeonce.gateway.Payment.State;
import dev.chargeonce.history.Amount;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One transaction of a PortOne payment. The service names the payment, and may try it again until it is paid. */
final class PortOnePayment implements Payment.Watcher, ProviderDialect.Page {
    private static final Duration USUAL_TIME_TO_DEPOSIT = Duration.ofDays(7);
    private static final BigDecimal TOTAL_PER_VAT = BigDecimal.valueOf(11);

    /** The statuses of a payment that has taken no money. */
    private enum Stage {
        READY,
        VIRTUAL_ACCOUNT_ISSUED,
        FAILED
    }

    private final Provider provider;
    private final PortOneWebhooks webhooks;
    private final Payment money;
    private final ObjectNode fields;
    private Stage stage = Stage.READY;
    private @Nullable Instant depositBy;

    PortOnePayment(Provider provider, PortOneWebhooks webhooks, String paymentId, Payment money, Call call) {
        this.provider = provider;
        this.webhooks = webhooks;
        this.money = money;
        fields = Json.object()
                .put("id", paymentId)
                .put("transactionId", money.id())
                .put("merchantId", "merchant-test")
                .put("storeId", call.optional("storeId").orElse(PortOneWebhooks.STORE_ID))
                .put("version", "V2")
                .put("orderName", call.optional("orderName").orElse(paymentId))
                .put("currency", requireNonNullElse(money.currency(), Visit.USUAL_CURRENCY));
        var customer = fields.putObject("customer");
        call.optional("/customer/id")
                .or(() -> call.optional("/customer/customerId"))
                .ifPresent(id -> customer.put("id", id));
        call.optional("billingKey").ifPresent(key -> fields.put("billingKey", key));
        // A browser may give an object, which the API then shows as its JSON text.
        var custom = call.parameters().path("customData");
        if (!custom.isMissingNode() && !custom.isNull()) {
            fields.put("customData", custom.isTextual() ? custom.asText() : custom.toString());
        }
        stamp("requestedAt");
        if (money.state() == State.CHARGED) {
            stamp("paidAt");
        }
        money.watch(this);
    }

    private void stamp(String field) {
        var now = provider.now().toString();
        fields.put(field, now).put("updatedAt", now).put("statusChangedAt", now);
    }

    void openWindow(Call cause) {
        send("Ready", null, cause);
    }

    void fail(String reason, Call cause) {
        stage = Stage.FAILED;
        money.decline(Kind.CHARGE, cause);
        fields.putObject("failure")
                .put("reason", reason)
                .put("pgCode", "REJECT_CARD_PAYMENT")
                .put("pgMessage", reason);
        stamp("failedAt");
        send("Failed", null, cause);
    }

    void issueVirtualAccount(Optional<Instant> dueAt, Call cause) {
        stage = Stage.VIRTUAL_ACCOUNT_ISSUED;
        depositBy = dueAt.orElse(provider.now().plus(USUAL_TIME_TO_DEPOSIT));
        money.note(cause);
        stamp("updatedAt");
        send("VirtualAccountIssued", null, cause);
    }

    @Override
    public Landing act(Visit visit) {
        if (visit.action() == CustomerAction.LEAVE) {
            if (awaitsDeposit()) {
                visit.after().ifPresent(delay -> depositBy = provider.now().plus(delay));
            }
            return new Landing(Landing.Status.LEFT, id());
        }
        boolean ready = money.state() == State.OPEN && stage == Stage.READY;
        if (visit.fails() && (ready || awaitsDeposit())) {
            fail("The payment was declined.", visit.call());
        } else if (ready && visit.action() == CustomerAction.PAY && visit.byTransfer()) {
            issueVirtualAccount(Optional.empty(), visit.call());
        } else if (visit.action() == CustomerAction.PAY
                ? ready
                : visit.action() == CustomerAction.DEPOSIT && awaitsDeposit()) {
            money.confirm(Kind.CHARGE, visit.call());
        }
        return landing(visit);
    }

    private Landing landing(Visit visit) {
        if (hasFailed() && visit.opensAPage()) {
            return returned(
                            Landing.Status.FAILED,
                            visit.call().optional("failUrl").orElse(visit.call().orNull("successUrl")))
                    .with("code", "FAILURE_TYPE_PG")
                    .with("message", fields.at("/failure/reason").asText());
        }
        if (visit.fails() || (money.state() != State.CHARGED && !awaitsDeposit())) {
            return new Landing(Landing.Status.CLOSED, id());
        }
        return returned(
                awaitsDeposit() ? Landing.Status.PENDING : Landing.Status.PAID,
                visit.action() == CustomerAction.PAY ? visit.call().orNull("successUrl") : null);
    }

    private Landing returned(Landing.Status status, @Nullable String url) {
        return new Landing(status, id())
                .at(url)
                .with("paymentId", id())
                .with("transactionType", "PAYMENT")
                .with("txId", money.id());
    }

    @Override
    public void changed(Kind kind, Call cause) {
        boolean paid = money.state() == State.CHARGED;
        stamp(paid ? "paidAt" : "cancelledAt");
        send(paid ? "Paid" : "Cancelled", paid ? null : money.id(), cause);
    }

    @Override
    public void refundAccepted(Refund refund, Call cause) {
        if (refund.status() == Refund.Status.PENDING) {
            send("CancelPending", refund.id(), cause);
        } else {
            refundEnded(refund, cause);
        }
    }

    /** PortOne has no event for a cancellation that fails. */
    @Override
    public void refundEnded(Refund refund, Call cause) {
        if (refund.status() == Refund.Status.SUCCEEDED) {
            stamp("cancelledAt");
            send(cancelled().equals(money.charged()) ? "Cancelled" : "PartialCancelled", refund.id(), cause);
        }
    }

    private void send(String change, @Nullable String cancellationId, Call cause) {
        var data = Json.object().put("paymentId", id()).put("transactionId", money.id());
        data.set("storeId", fields.path("storeId"));
        if (cancellationId != null) {
            data.put("cancellationId", cancellationId);
        }
        webhooks.send(money.event("Transaction." + change, cause), data, cause);
    }

    ObjectNode json() {
        var json = fields.deepCopy().put("status", status());
        json.set("channel", PortOneWebhooks.channel());
        json.putObject("amount")
                .put("total", money.amount().units())
                .put("taxFree", 0)
                .put("vat", vatIn(money.amount()))
                .put("supply", money.amount().units().subtract(vatIn(money.amount())))
                .put("discount", 0)
                .put("paid", money.charged().units())
                .put("cancelled", cancelled().units())
                .put("cancelledTaxFree", 0);
        if (depositBy != null) {
            json.putObject("method")
                    .put("type", "PaymentMethodVirtualAccount")
                    .put("bank", "WOORI")
                    .put("accountNumber", "X0000000000001")
                    .put("expiredAt", depositBy.toString());
        } else if (money.state() == State.CHARGED) {
            json.putObject("method")
                    .put("type", "PaymentMethodCard")
                    .putObject("card")
                    .put("number", "43301234****123*");
        }
        if (money.state() == State.CHARGED || money.state() == State.CANCELLED) {
            json.put("pgTxId", money.id()).put("receiptUrl", "https://pay.portone.invalid/receipt/" + money.id());
            json.putArray("disputes");
            json.putArray("cancellations")
                    .addAll(money.refunds().stream().map(PortOnePayment::json).toList());
        }
        return json;
    }

    static ObjectNode json(Refund refund) {
        var json = Json.object()
                .put(
                        "status",
                        refund.status() == Refund.Status.PENDING
                                ? "REQUESTED"
                                : refund.status().name())
                .put("id", refund.id())
                .put("totalAmount", refund.amount().units())
                .put("taxFreeAmount", 0)
                .put("vatAmount", vatIn(refund.amount()))
                .put("reason", refund.parameters().path("reason").asText(""))
                .put("requestedAt", refund.acceptedAt().toString());
        return refund.status() == Refund.Status.SUCCEEDED
                ? json.put("cancelledAt", refund.changedAt().toString())
                : json;
    }

    private static BigDecimal vatIn(Amount amount) {
        return amount.units().divide(TOTAL_PER_VAT, 0, RoundingMode.HALF_UP);
    }

    private Amount cancelled() {
        return Amount.sum(money.refunds().stream()
                .filter(refund -> refund.status() == Refund.Status.SUCCEEDED)
                .map(Refund::amount)
                .toList());
    }

    String status() {
        return switch (money.state()) {
            case OPEN -> stage.name();
            case AUTHORIZED -> "PAY_PENDING";
            case CANCELLED -> "CANCELLED";
            case CHARGED ->
                cancelled().isZero() ? "PAID" : cancelled().equals(money.charged()) ? "CANCELLED" : "PARTIAL_CANCELLED";
        };
    }

    boolean awaitsDeposit() {
        return money.state() == State.OPEN
                && stage == Stage.VIRTUAL_ACCOUNT_ISSUED
                && provider.now().isBefore(requireNonNull(depositBy));
    }

    boolean hasFailed() {
        return stage == Stage.FAILED;
    }

    /** Whether its id is used up. */
    boolean isTaken() {
        return money.state() != State.OPEN || stage == Stage.VIRTUAL_ACCOUNT_ISSUED;
    }

    Instant time(String field) {
        return Instant.parse(fields.path(field).asText());
    }

    String id() {
        return fields.path("id").asText();
    }

    Payment money() {
        return money;
    }
}
