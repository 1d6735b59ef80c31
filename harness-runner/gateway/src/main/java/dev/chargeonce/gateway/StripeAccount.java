package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;

/** All the objects of the Stripe account. */
final class StripeAccount {
    final StripeStore<StripeIntent> intents = new StripeStore<>("payment_intent");
    final StripeStore<StripeCharge> charges = new StripeStore<>("charge");
    final StripeStore<StripeRefund> refunds = new StripeStore<>("refund");
    final StripeStore<StripeSession> sessions = new StripeStore<>("checkout.session");
    final StripeStore<StripeSetupIntent> setupIntents = new StripeStore<>("setup_intent");
    final StripeStore<StripeObject> customers = new StripeStore<>("customer");
    final StripeStore<StripeObject> prices = new StripeStore<>("price");
    final StripeStore<StripeObject> products = new StripeStore<>("product");
    final StripePaymentMethods paymentMethods;
    final StripeEvents events;
    final Provider provider;

    StripeAccount(Provider provider) {
        this.provider = provider;
        events = new StripeEvents(provider);
        paymentMethods = new StripePaymentMethods(provider, events);
    }

    /** Also one that a declared route made. */
    StripeIntent intent(String id) {
        return findIntent(id).orElseThrow(() -> StripeErrors.missing("payment_intent", id));
    }

    Optional<StripeIntent> findIntent(String id) {
        return intents.find(id)
                .or(() -> provider.ledger()
                        .findUnwatched(id)
                        .map(payment -> intents.add(StripeIntent.adopt(this, payment))))
                .or(() -> provider.ledger()
                        .find(id)
                        .filter(payment -> !payment.id().startsWith("pi_"))
                        .flatMap(payment -> intents.find(payment.id())));
    }

    StripeCharge charge(String id) {
        return findCharge(id).orElseThrow(() -> StripeErrors.missing("charge", id));
    }

    Optional<StripeCharge> findCharge(String id) {
        // A declared route has one id for a payment, where Stripe has two.
        return charges.find(id)
                .or(() ->
                        id.startsWith("pi_") ? Optional.empty() : findIntent(id).flatMap(StripeIntent::latestCharge));
    }

    /** The reply with each id that the call's {@code expand} names replaced by its object. */
    Reply expand(Reply reply, Call call) {
        var paths = call.list("expand");
        if (paths.isEmpty() || !reply.succeeded()) {
            return reply;
        }
        var json = Json.parse(reply.body());
        paths.forEach(path -> expand(json, List.of(path.split("\\.", -1))));
        return reply.withBody(json.toString());
    }

    private void expand(JsonNode node, List<String> path) {
        if (node.isArray()) {
            node.forEach(item -> expand(item, path));
        } else if (node instanceof ObjectNode object && !path.isEmpty()) {
            var name = path.get(0);
            var value = object.path(name);
            Optional<? extends JsonNode> expanded = value.isTextual()
                    ? referredTo(name, value.asText()).map(StripeObject::json)
                    : value.isMissingNode()
                            ? referredTo(
                                            object.path("object").asText(),
                                            object.path("id").asText())
                                    .flatMap(owner -> owner.included(name))
                            : Optional.empty();
            expanded.ifPresent(found -> object.set(name, found));
            expand(object.path(name), path.subList(1, path.size()));
        }
    }

    private Optional<? extends StripeObject> referredTo(String field, String id) {
        return switch (field) {
            case "payment_intent" -> intents.find(id);
            case "charge", "latest_charge" -> charges.find(id);
            case "checkout.session" -> sessions.find(id);
            case "setup_intent" -> setupIntents.find(id);
            case "customer" -> customers.find(id);
            case "product" -> products.find(id);
            case "payment_method", "default_payment_method" -> Optional.of(paymentMethods.get(id));
            default -> Optional.empty();
        };
    }
}
