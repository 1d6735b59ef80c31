package dev.chargeonce.defects.order;

import dev.chargeonce.defects.Defect;
import dev.chargeonce.shop.order.api.IdempotencyKeys;
import dev.chargeonce.shop.order.api.OrderRequest;
import dev.chargeonce.shop.order.api.OrderView;
import java.util.function.Supplier;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.json.JsonMapper;

/** Keeps one key for each customer, so a customer's second order is taken for a repeat of the first. */
@Defect(name = "key-per-customer")
class KeyPerCustomer extends IdempotencyKeys {
    KeyPerCustomer(JdbcClient jdbc, JsonMapper json) {
        super(jdbc, json);
    }

    @Override
    public OrderView once(String key, OrderRequest request, Supplier<OrderView> place) {
        return super.once("order:" + request.customer(), request, place);
    }
}
