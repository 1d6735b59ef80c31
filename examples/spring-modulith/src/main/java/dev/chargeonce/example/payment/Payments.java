package dev.chargeonce.example.payment;

import dev.chargeonce.example.order.OrderPlaced;
import dev.chargeonce.example.order.Orders;
import java.time.Duration;
import java.util.Map;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.modulith.events.ApplicationModuleListener;
import org.springframework.stereotype.Component;
import org.springframework.util.MultiValueMap;
import org.springframework.web.client.RestClient;

@Component
class Payments {
    private final RestClient stripe;
    private final Orders orders;

    Payments(
            Orders orders, @Value("${shop.stripe-url}") String url, @Value("${shop.stripe-timeout}") Duration timeout) {
        var requests = new SimpleClientHttpRequestFactory();
        requests.setReadTimeout(timeout);
        this.stripe = RestClient.builder().requestFactory(requests).baseUrl(url).build();
        this.orders = orders;
    }

    /** An exception leaves the publication failed, to be submitted again under the same key. */
    @ApplicationModuleListener
    void charge(OrderPlaced order) {
        var reply = stripe.post()
                .uri("/v1/payment_intents")
                .contentType(MediaType.APPLICATION_FORM_URLENCODED)
                .header("Idempotency-Key", order.orderId().toString())
                .body(MultiValueMap.fromSingleValue(Map.of(
                        "amount",
                        String.valueOf(order.amount()),
                        "currency",
                        "krw",
                        "payment_method",
                        order.card(),
                        "confirm",
                        "true")))
                .retrieve()
                .onStatus(HttpStatus.PAYMENT_REQUIRED::isSameCodeAs, (request, declined) -> {})
                .toBodilessEntity();
        orders.conclude(order.orderId(), reply.getStatusCode().is2xxSuccessful());
    }
}
