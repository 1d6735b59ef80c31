package dev.chargeonce.engine.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.chargeonce.api.RunFailure;
import dev.chargeonce.engine.stack.RunningStack;
import dev.chargeonce.history.Amount;
import dev.chargeonce.history.AmountUnit;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.Ids;
import dev.chargeonce.history.Key;
import dev.chargeonce.plan.Workload;
import dev.chargeonce.system.Flow;
import dev.chargeonce.system.GatewayUse;
import dev.chargeonce.system.Placeholders;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What the client knows of one key: the values of its placeholders, which also teach the wire the key's ids. */
final class OrderValues {
    private final Key key;
    private final Flow flow;
    private final RunningStack stack;
    private final Map<String, Object> values = new ConcurrentHashMap<>();
    private volatile @Nullable Amount price;

    OrderValues(Workload.Order order, Flow flow, Map<String, Object> shared, RunningStack stack) {
        this.key = order.key();
        this.flow = flow;
        this.stack = stack;
        for (String shape : Flow.KEY_SHAPES) {
            values.put(
                    shape,
                    shape.equals("number")
                            ? order.number()
                            : UUID.nameUUIDFromBytes((key + shape).getBytes(UTF_8))
                                    .toString());
            if (flow.uses(shape)) {
                stack.tracker().capture(key, String.valueOf(values.get(shape)));
            }
        }
        values.putAll(shared);
        values.putAll(flow.values());
        values.putAll(Map.of("key", key.text(), "ref", order.ref()));
        values.putAll(flow.amounts().placeholders("amount", order.amount()));
        if (flow.price() == null) {
            settleOn(order.amount());
        }
        learnPrice(values);
    }

    Key key() {
        return key;
    }

    @Nullable
    String currency() {
        return flow.currency();
    }

    Map<String, Object> values() {
        return values;
    }

    /** Takes what the system has named as the key's own. */
    void learn(Map<String, ?> captured) {
        values.putAll(captured);
        captured.values().forEach(value -> stack.tracker().capture(key, String.valueOf(value)));
        learnPrice(values);
    }

    void learnPrice(Map<String, ?> known) {
        Flow.Price terms = flow.price();
        if (price == null && terms != null && known.keySet().containsAll(Placeholders.in(terms.template()))) {
            String text = Placeholders.fill(terms.template(), name -> String.valueOf(known.get(name)));
            Amount amount = priceIn(text, terms);
            stack.recorder().record(now -> new Event.Priced(now, key, amount));
            settleOn(amount);
        }
    }

    private Amount priceIn(String text, Flow.Price terms) {
        Amount amount = AmountUnit.number(text)
                .map(number -> Objects.requireNonNullElse(terms.unit(), AmountUnit.MINOR)
                        .read(number, flow.currency()))
                .filter(Amount::isPositive)
                .orElseThrow(() ->
                        new RunFailure(terms.place() + ": the price came to '" + text + "', not a positive number"));
        if (terms.unit() == null && !amount.isWhole()) {
            throw new RunFailure(
                    terms.place() + ": the price came to '" + text
                            + "', not a positive whole number; if it is in the currency's major unit, add 'amounts: major' to the file");
        }
        return amount;
    }

    private void settleOn(Amount amount) {
        price = amount;
        if (stack.system().gateway().filter(GatewayUse::byAmount).isPresent()) {
            stack.tracker().capture(key, Ids.ofAmount(amount));
        }
    }

    Optional<Amount> priceIfKnown() {
        return Optional.ofNullable(price);
    }

    Amount price() {
        return Optional.ofNullable(price)
                .orElseThrow(() -> new RunFailure(requireNonNull(flow.price()).place()
                        + ": the price needs something that the flow has not captured and the outcome does not give"));
    }
}
