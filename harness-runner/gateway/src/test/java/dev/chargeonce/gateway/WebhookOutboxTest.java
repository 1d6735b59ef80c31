package dev.chargeonce.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import com.stripe.net.Webhook;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class WebhookOutboxTest extends StripeFixture {
    @Override
    List<String> events() {
        return List.of("*.succeeded");
    }

    @Test
    void aWebhookIsSignedAfreshAndSentAgainUntilItGetsA2xx() throws Exception {
        endpoint = webhook -> typeOf(webhook).startsWith("charge") || clock.nowMs() > 60_000 ? 200 : 500;
        var id = charge("k").getId();
        pass(Duration.ZERO);
        assertThat(gateway.untilNextRetry()).hasValue(Duration.ofMinutes(1));
        pass(Duration.ofMinutes(1));
        assertThat(gateway.untilNextRetry()).hasValue(Duration.ofMinutes(2));
        pass(Duration.ofMinutes(2));

        var attempts = webhooks.stream()
                .filter(webhook -> !typeOf(webhook).startsWith("charge"))
                .toList();
        assertThat(gateway.untilNextRetry()).isEmpty();
        assertThat(attempts).hasSize(3).extracting(Received::signature).doesNotHaveDuplicates();
        assertThat(attempts)
                .extracting(Received::body)
                .containsOnly(attempts.get(0).body());
        assertThat(Webhook.constructEvent(
                                attempts.get(2).body(), attempts.get(2).signature(), SECRET)
                        .getRequest()
                        .getIdempotencyKey())
                .isEqualTo("k");
        var event = gateway.webhook(attempts.get(0).body()).orElseThrow();
        assertThat(event.paymentId()).isEqualTo(id);
        assertThat(event.requestText()).contains("주문 7&8");

        webhooks.clear();
        assertThat(gateway.resendWebhook(attempts.get(0).body())).isTrue();
        assertThat(gateway.resendWebhook("{}")).isFalse();
        assertThat(delivered()).containsExactly("payment_intent.succeeded");
    }

    @Test
    void aHeldWebhookDelaysNoOtherAndTimesOutOnTheClock() throws Exception {
        var release = new CompletableFuture<Integer>();
        endpoint = webhook -> webhook.text("/request/idempotency_key").equals("held") ? release.join() : 200;
        charge("held");
        until(() -> webhooks.size() == 2);
        charge("free");
        until(() -> webhooks.size() == 4);
        assertThat(gateway.idle()).isFalse();

        until(() -> {
            clock.advance(Duration.ofSeconds(1));
            return gateway.idle();
        });

        assertThat(gateway.untilNextRetry()).isPresent();
        release.complete(200);
    }

    @Test
    void itGivesUpAfterTheLastRetryThatCounts() throws Exception {
        gateway.close();
        var gap = Duration.ofMillis(500);
        gateway = start(List.of("charge.succeeded"), gap);
        endpoint = webhook -> 503;
        gateway.countFailedWebhooks(false);
        send("POST", "/v1/charges", null, "amount=1&currency=usd");
        pass(Duration.ZERO);
        pass(gap);
        gateway.countFailedWebhooks(true);

        while (gateway.untilNextRetry().isPresent()) {
            pass(gap);
        }

        assertThat(webhooks).hasSize(2 + 1 + 12);
    }
}
