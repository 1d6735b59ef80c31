package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chargeonce.history.Amount;
import dev.chargeonce.history.AmountUnit;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the placeholders in a declared route's answer stand for. */
record OwnReply(
        OwnRoute route,
        Call call,
        String id,
        Amount amount,
        @Nullable String currency,
        String status) {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([^}]+)}");

    Reply fill(OwnRoute.Answer answer) {
        return Reply.of(answer.status(), fill(answer.body()));
    }

    private JsonNode fill(JsonNode template) {
        if (template.isTextual()) {
            return template.asText().equals("${amount}")
                    ? JsonNodeFactory.instance.numberNode(written())
                    : JsonNodeFactory.instance.textNode(PLACEHOLDER
                            .matcher(template.asText())
                            .replaceAll(found -> Matcher.quoteReplacement(valueOf(found.group(1)))));
        }
        if (template.isArray()) {
            return JsonNodeFactory.instance
                    .arrayNode()
                    .addAll(template.valueStream().map(this::fill).toList());
        }
        ObjectNode filled = Json.object();
        template.properties().forEach(field -> filled.set(field.getKey(), fill(field.getValue())));
        return template.isObject() ? filled : template;
    }

    private String valueOf(String name) {
        return switch (name) {
            case "id" -> id;
            case "amount" -> written().toPlainString();
            case "status" -> status;
            default -> route.find(name, call).orElse("");
        };
    }

    /** A route that has no amount of its own, such as a lookup, may not know the currency either. */
    private BigDecimal written() {
        return AmountUnit.decimalsOf(currency).isPresent() ? route.unit().write(amount, currency) : amount.units();
    }
}
