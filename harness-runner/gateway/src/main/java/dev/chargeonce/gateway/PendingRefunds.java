package dev.chargeonce.gateway;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finishes pending refunds and announces each by a webhook, which is sent once: a lost one stays lost. */
final class PendingRefunds implements AutoCloseable {
    record Webhook(String body, Map<String, String> headers) {}

    private static final Logger LOG = LoggerFactory.getLogger(PendingRefunds.class);
    private static final Duration WEBHOOK_TIMEOUT = Duration.ofSeconds(10);

    private final Ledger ledger;
    private final @Nullable Supplier<URI> webhookUrl;
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final AtomicInteger unfinished = new AtomicInteger();
    private volatile @Nullable Duration finishAfter;
    private @Nullable HttpClient client;

    PendingRefunds(Ledger ledger, @Nullable Supplier<URI> webhookUrl) {
        this.ledger = ledger;
        this.webhookUrl = webhookUrl;
    }

    void finishAfter(@Nullable Duration delay) {
        finishAfter = delay;
    }

    /**
     * Says whether a new refund is pending. If it is, {@code finish} runs when it is due, with the ledger to itself,
     * and so never before the handler that calls this has made its reply.
     */
    boolean defer(Supplier<Webhook> finish) {
        var delay = finishAfter;
        if (delay == null) {
            return false;
        }
        unfinished.incrementAndGet();
        var unused = CompletableFuture.supplyAsync(
                        () -> ledger.exclusively(finish),
                        CompletableFuture.delayedExecutor(delay.toNanos(), TimeUnit.NANOSECONDS, timer))
                .thenComposeAsync(this::send, timer)
                .whenComplete((sent, failure) -> {
                    if (failure != null) {
                        LOG.debug("A webhook was lost", failure);
                    }
                    unfinished.decrementAndGet();
                });
        return true;
    }

    private CompletableFuture<?> send(Webhook webhook) {
        if (webhookUrl == null) {
            return CompletableFuture.completedFuture(webhook);
        }
        if (client == null) {
            // Made late, on the timer's thread: it loads the trust store, which would slow every start.
            client = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .proxy(HttpClient.Builder.NO_PROXY)
                    .build();
        }
        var request = HttpRequest.newBuilder(webhookUrl.get())
                .timeout(WEBHOOK_TIMEOUT)
                .header("Content-Type", Reply.CONTENT_TYPE)
                .POST(HttpRequest.BodyPublishers.ofString(webhook.body()));
        webhook.headers().forEach(request::header);
        return client.sendAsync(request.build(), HttpResponse.BodyHandlers.discarding())
                .orTimeout(WEBHOOK_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
    }

    boolean idle() {
        return unfinished.get() == 0;
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
