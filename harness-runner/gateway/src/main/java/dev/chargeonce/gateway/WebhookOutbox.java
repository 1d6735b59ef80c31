package dev.chargeonce.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.chargeonce.api.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends each webhook until it gets a 2xx. No attempt waits for another, so they arrive in any order. */
final class WebhookOutbox implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WebhookOutbox.class);

    private record Sent(WebhookRules rules, String eventId, WebhookEvent event) {}

    /** A webhook that has had no 2xx yet. The outbox's lock guards it. */
    private static final class Delivery {
        final Sent sent;
        final String body;
        int countedFailures;
        boolean inFlight = true;
        /** Negative until an attempt has failed. */
        long retryAtMs = -1;

        @Nullable
        CompletableFuture<?> awaited;

        Delivery(Sent sent, String body) {
            this.sent = sent;
            this.body = body;
        }
    }

    private final GatewaySettings settings;
    private final Clock clock;
    private final List<Pattern> subscribed;
    private final WebhookSender sender;
    private final Recent<Sent> byDigest = new Recent<>();
    private final Set<Delivery> undelivered = new HashSet<>();
    private volatile boolean countFailures = true;
    private boolean closed;

    WebhookOutbox(GatewaySettings settings) {
        this.settings = settings;
        clock = settings.clock();
        sender = new WebhookSender(clock);
        subscribed = settings.webhookEvents().stream()
                .map(type -> Pattern.compile(Pattern.quote(type).replace("*", "\\E.*\\Q")))
                .toList();
    }

    /** @param byDefault whether an endpoint that lists no types gets this event */
    boolean wants(String type, boolean byDefault) {
        return settings.webhookUrl() != null
                && (subscribed.isEmpty()
                        ? byDefault
                        : subscribed.stream()
                                .anyMatch(pattern -> pattern.matcher(type).matches()));
    }

    void send(WebhookRules rules, String eventId, WebhookEvent event, String body) {
        var sent = new Sent(rules, eventId, event);
        byDigest.put(digest(body), sent);
        deliver(new Delivery(sent, body));
    }

    /** False if no webhook had this body. */
    boolean resend(String body) {
        var sent = byDigest.find(digest(body));
        sent.ifPresent(again -> deliver(new Delivery(again, body)));
        return sent.isPresent();
    }

    Optional<WebhookEvent> eventOf(String body) {
        return byDigest.find(digest(body)).map(Sent::event);
    }

    /** Bodies are too large to keep through a soak. */
    private static String digest(String body) {
        return UUID.nameUUIDFromBytes(body.getBytes(UTF_8)).toString();
    }

    void countFailures(boolean count) {
        countFailures = count;
    }

    private void deliver(Delivery delivery) {
        synchronized (this) {
            if (closed) {
                return;
            }
            delivery.inFlight = true;
            undelivered.add(delivery);
        }
        var unused = clock.start(() -> {
            boolean taken = attempt(delivery);
            if (taken) {
                forget(delivery);
            } else {
                retryLater(delivery);
            }
            return taken;
        });
    }

    /** Whether it got a 2xx. */
    private boolean attempt(Delivery delivery) {
        var rules = delivery.sent.rules();
        try {
            var headers = rules.signer().sign(delivery.sent.eventId(), delivery.body, clock.wallTime());
            var url = requireNonNull(settings.webhookUrl()).get();
            return clock.await(waitFor(delivery, sender.post(url, headers, delivery.body, rules.timeout()))) / 100 == 2;
        } catch (RuntimeException failure) {
            LOG.debug("A webhook could not be sent", failure);
            return false;
        }
    }

    // The clock is never called with the outbox's lock held, as it may run what follows a timer under its own.
    private void retryLater(Delivery delivery) {
        var gap = nextGap(delivery);
        if (gap.isEmpty()) {
            forget(delivery);
            return;
        }
        long dueMs = clock.nowMs() + gap.get().toMillis();
        var due = waitFor(delivery, clock.after(gap.get()));
        synchronized (this) {
            delivery.retryAtMs = dueMs;
            delivery.inFlight = false;
        }
        var unused = due.thenRun(() -> deliver(delivery));
    }

    private synchronized Optional<Duration> nextGap(Delivery delivery) {
        var gaps = delivery.sent.rules().retryGaps();
        boolean counts = countFailures;
        if (counts && delivery.countedFailures == gaps.size()) {
            return Optional.empty();
        }
        var gap = gaps.get(Math.min(delivery.countedFailures, gaps.size() - 1));
        delivery.countedFailures += counts ? 1 : 0;
        var longest = settings.longestRetryGap();
        return Optional.of(longest != null && longest.compareTo(gap) < 0 ? longest : gap);
    }

    /** Lets {@link #close} end the wait. */
    private <T> CompletableFuture<T> waitFor(Delivery delivery, CompletableFuture<T> future) {
        boolean tooLate;
        synchronized (this) {
            delivery.awaited = future;
            tooLate = closed;
        }
        if (tooLate) {
            future.cancel(false);
        }
        return future;
    }

    private synchronized void forget(Delivery delivery) {
        undelivered.remove(delivery);
    }

    synchronized boolean nothingInFlight() {
        return undelivered.stream().noneMatch(delivery -> delivery.inFlight);
    }

    /** Zero while a retry is in flight, so that one who asks this after {@link #nothingInFlight} misses none. */
    Optional<Duration> untilNextRetry() {
        long nowMs = clock.nowMs();
        synchronized (this) {
            return undelivered.stream()
                    .filter(delivery -> delivery.retryAtMs >= 0)
                    .map(delivery -> Duration.ofMillis(Math.max(0, delivery.retryAtMs - nowMs)))
                    .min(Comparator.naturalOrder());
        }
    }

    @Override
    public void close() {
        var waits = new ArrayList<CompletableFuture<?>>();
        synchronized (this) {
            closed = true;
            undelivered.forEach(
                    delivery -> Optional.ofNullable(delivery.awaited).ifPresent(waits::add));
            undelivered.clear();
        }
        waits.forEach(future -> future.cancel(false));
    }
}
