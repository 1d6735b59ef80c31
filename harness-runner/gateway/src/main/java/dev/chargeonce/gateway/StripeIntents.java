package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chargeonce.gateway.LedgerEntry.Kind;
import dev.chargeonce.gateway.Payment.State;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The writes under /v1/payment_intents and /v1/charges. */
final class StripeIntents {
    private final StripeAccount account;

    StripeIntents(StripeAccount account) {
        this.account = account;
    }

    private StripeIntent open(String prefix, Call call, Call settings) {
        var currency = call.required("currency").toUpperCase(Locale.ROOT);
        var amount = StripeAmounts.read(call, "amount", currency);
        return new StripeIntent(
                account, account.provider.ledger().open(Tokens.next(prefix), amount, currency, call.text()), settings);
    }

    Reply create(Call call) {
        var intent = account.intents.add(open("pi", call, call));
        intent.send("payment_intent.created", intent, call);
        var reply = call.isTrue("confirm") ? confirm(intent, call) : intent.reply();
        lagInSearch(intent, null, call);
        return reply;
    }

    Reply update(Call call) {
        return change(call, intent -> {
            if (call.optional("currency")
                    .filter(other -> !other.equalsIgnoreCase(intent.currency()))
                    .isPresent()) {
                account.provider.ledger().unknownRoute("POST", "/v1/payment_intents/{id} with another currency");
                throw new IllegalArgumentException("The gateway cannot change an intent's currency");
            }
            var amount = StripeAmounts.readOr(
                    call, "amount", intent.currency(), intent.payment().amount());
            boolean changesTerms =
                    Stream.of("amount", "payment_method", "capture_method").anyMatch(call.parameters()::has);
            if (changesTerms && !intent.isOpen()) {
                return StripeErrors.unexpectedState(intent, "changed");
            }
            if (changesTerms) {
                intent.payment().changeAmount(amount);
            }
            intent.take(call);
            intent.payment().note(call);
            return intent.reply();
        });
    }

    Reply confirm(Call call) {
        return change(call, intent -> {
            if (intent.isOpen() && intent.session().isPresent()) {
                return belongsToCheckout();
            }
            if (intent.isOpen()) {
                intent.take(call);
                return confirm(intent, call);
            }
            if (intent.payment().state() != State.CANCELLED) {
                intent.payment().stop(intent.kind(), call, "the payment was already confirmed");
            }
            return StripeErrors.unexpectedState(intent, "confirmed");
        });
    }

    private static Reply confirm(StripeIntent intent, Call call) {
        var decline = intent.card().decline();
        if (decline.isPresent()) {
            return declined(intent, decline.get(), call);
        }
        var challengeTime = call.odd().take(OddAnswer.REQUIRES_ACTION);
        if (challengeTime.isPresent() || intent.card().needsAuthentication()) {
            return challenge(intent, challengeTime, call);
        }
        var untilFailure = call.odd().take(OddAnswer.PROCESSING_THEN_FAILS);
        var processingTime = untilFailure.or(() -> call.odd().take(OddAnswer.PROCESSING_THEN_SUCCEEDS));
        if (processingTime.isEmpty()) {
            intent.succeed(call);
            return intent.reply();
        }
        intent.waitFor(StripeIntent.Wait.BANK, call);
        intent.decideAfter(
                processingTime.get(),
                untilFailure.isPresent()
                        ? () -> intent.fail(StripeCard.decline("insufficient_funds"), call.later())
                        : () -> intent.succeed(call.later()));
        return intent.reply();
    }

    private static Reply challenge(StripeIntent intent, Optional<Duration> time, Call call) {
        boolean customerAbsent = call.optional("off_session")
                .filter(value -> !value.equalsIgnoreCase("false"))
                .isPresent();
        if (customerAbsent || call.isTrue("error_on_requires_action")) {
            return declined(intent, StripeCard.decline("authentication_required"), call);
        }
        intent.waitFor(StripeIntent.Wait.CUSTOMER, call);
        time.ifPresent(delay -> intent.decideAfter(delay, () -> intent.fail(failedChallenge(), call.later())));
        return intent.reply();
    }

    static ObjectNode failedChallenge() {
        return StripeErrors.problem(
                "invalid_request_error", "payment_intent_authentication_failure", "The customer did not authenticate.");
    }

    private static Reply declined(StripeIntent intent, ObjectNode problem, Call call) {
        intent.fail(problem, call);
        return StripeErrors.declined(problem, intent);
    }

    Reply capture(Call call) {
        return change(call, intent -> capture(intent, "amount_to_capture", call).orElseGet(intent::reply));
    }

    /** The error, if there is one. */
    private static Optional<Reply> capture(StripeIntent intent, String amountField, Call call) {
        var payment = intent.payment();
        var amount = StripeAmounts.readOr(call, amountField, intent.currency(), payment.amount());
        if (payment.state() == State.AUTHORIZED && amount.compareTo(payment.amount()) > 0) {
            return Optional.of(
                    StripeErrors.invalid(400, "amount_too_large", "At most " + payment.amount() + " can be captured."));
        }
        if (payment.state() == State.AUTHORIZED && intent.card().failsCapture()) {
            payment.decline(Kind.CAPTURE, call);
            return Optional.of(StripeErrors.declined(StripeCard.decline("generic_decline"), intent));
        }
        if (payment.capture(amount, call)) {
            return Optional.empty();
        }
        return Optional.of(
                intent.isHidden()
                        ? StripeErrors.invalid(400, "charge_already_captured", "The charge cannot be captured.")
                        : StripeErrors.unexpectedState(intent, "captured"));
    }

    Reply cancel(Call call) {
        return change(call, intent -> {
            if (intent.isOpen() && intent.session().isPresent()) {
                return belongsToCheckout();
            }
            return intent.waitsFor() != StripeIntent.Wait.BANK
                            && intent.payment().cancel(call)
                    ? intent.reply()
                    : StripeErrors.unexpectedState(intent, "canceled");
        });
    }

    private static Reply belongsToCheckout() {
        return StripeErrors.invalid(
                400, null, "This PaymentIntent belongs to a Checkout Session. Expire that instead.");
    }

    /** The older API, which knows no challenge and answers at once. */
    Reply createCharge(Call call) {
        var source = call.optional("source")
                .or(() -> call.optional("customer")
                        .flatMap(account.customers::find)
                        .map(customer -> customer.text("default_source")));
        ObjectNode settings = call.parameters().deepCopy();
        settings.put("payment_method", source.orElse(null))
                .put(
                        "capture_method",
                        call.optional("capture").isEmpty() || call.isTrue("capture") ? "automatic" : "manual");
        var intent = open("ch", call, call.withParameters(settings));
        var decline = intent.card().decline();
        decline.ifPresentOrElse(problem -> intent.fail(problem, call), () -> intent.succeed(call));
        lagInSearch(intent, null, call);
        return decline.map(StripeErrors::declined)
                .orElseGet(() -> account.charge(intent.id()).reply());
    }

    Reply captureCharge(Call call) {
        var charge = account.charge(call.id());
        if (!charge.intent().isHidden()) {
            return StripeErrors.invalid(400, null, "This charge belongs to a PaymentIntent. Capture that instead.");
        }
        return change(
                charge.intent(), call, intent -> capture(intent, "amount", call).orElseGet(charge::reply));
    }

    private Reply change(Call call, Function<StripeIntent, Reply> work) {
        return change(account.intent(call.id()), call, work);
    }

    private Reply change(StripeIntent intent, Call call, Function<StripeIntent, Reply> work) {
        var before = new HashMap<String, JsonNode>();
        if (call.odd().has(OddAnswer.SEARCH_LAGS)) {
            shown(intent).forEach(object -> before.put(object.type() + object.id(), object.json()));
        }
        var reply = work.apply(intent);
        if (reply.succeeded()) {
            lagInSearch(intent, before, call);
        }
        return reply;
    }

    /** @param before by type and id, what search goes on matching; an object that is not there is hidden */
    private void lagInSearch(StripeIntent intent, @Nullable Map<String, JsonNode> before, Call call) {
        call.odd()
                .take(OddAnswer.SEARCH_LAGS)
                .ifPresent(lag -> shown(intent)
                        .forEach(object -> object.lagInSearch(
                                account.provider.now().plus(lag),
                                before == null ? null : before.get(object.type() + object.id()))));
    }

    private static Stream<StripeObject> shown(StripeIntent intent) {
        return Stream.concat(Stream.of(intent), intent.latestCharge().stream());
    }
}
