package dev.chargeonce.example.payment;

import dev.chargeonce.example.order.OrderPlaced;
import dev.chargeonce.example.order.Orders;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.MediaType;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.modulith.events.ApplicationModuleListener;
import org.springframework.stereotype.Component;
import org.springframework.util.MultiValueMap;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestClientResponseException;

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
        orders.conclude(order.orderId(), isPaid(order));
    }

    private boolean isPaid(OrderPlaced order) {
        try {
            Intent intent = stripe.post()
                    .uri("/v1/payment_intents")
                    .contentType(MediaType.APPLICATION_FORM_URLENCODED)
                    .header("Idempotency-Key", order.orderId().toString())
                    .body(MultiValueMap.fromSingleValue(Map.of(
                            "amount", String.valueOf(order.amount()),
                            "currency", "krw",
                            "payment_method", order.card(),
                            "description", order.orderId().toString(),
                            "confirm", "true")))
                    .retrieve()
                    .requiredBody(Intent.class);
            // The key replays "processing" for ever, so only a fresh look tells how that has ended.
            return intent.status().equals("succeeded")
                    || get("/v1/payment_intents/" + intent.id(), Intent.class).isPaid();
        } catch (RestClientResponseException e) {
            int status = e.getStatusCode().value();
            var headers = e.getResponseHeaders();
            if (status == 500 && headers != null && headers.containsHeader("Idempotent-Replayed")) {
                return isListedAsPaid(order, "");
            }
            if (status == 402) {
                return false;
            }
            throw e;
        }
    }

    /** A 500 that is stored under the key says nothing of the charge. The list does, and unlike a search it never lags. */
    private boolean isListedAsPaid(OrderPlaced order, String cursor) {
        Page page = get("/v1/payment_intents?limit=100" + cursor, Page.class);
        for (Intent intent : page.data()) {
            if (order.orderId().toString().equals(intent.description())) {
                return intent.isPaid();
            }
        }
        return page.has_more()
                && isListedAsPaid(
                        order,
                        "&starting_after="
                                + page.data().get(page.data().size() - 1).id());
    }

    private <T> T get(String path, Class<T> type) {
        return stripe.get().uri(path).retrieve().requiredBody(type);
    }

    record Page(List<Intent> data, boolean has_more) {}

    record Intent(String id, String status, String description) {
        boolean isPaid() {
            if (status.equals("processing") || status.equals("requires_action")) {
                throw new IllegalStateException(id + " is not decided yet");
            }
            return status.equals("succeeded");
        }
    }
}
