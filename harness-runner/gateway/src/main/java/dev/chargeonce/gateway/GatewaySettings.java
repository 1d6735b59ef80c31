package dev.chargeonce.gateway;

import dev.chargeonce.api.Clock;
import dev.chargeonce.api.RealClock;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How a gateway behaves.
 *
 * @param dialect one of {@link Gateway#dialects()}, or null if there are only {@code routes}
 * @param webhookUrl asked at each attempt, as the receiver starts after the gateway; null sends none
 * @param webhookSecret signs webhooks, in the dialects that sign them
 * @param clock gives every timestamp, and runs every delay, retry, timeout and expiry
 * @param webhookEvents the types that the endpoint takes, in which {@code *} stands for any text. If there are none, it
 *     gets only the changes that no reply has told
 * @param longestRetryGap shortens the provider's gaps between attempts, for a run whose clock cannot skip hours
 */
public record GatewaySettings(
        @Nullable String dialect,
        @Nullable Supplier<URI> webhookUrl,
        String webhookSecret,
        List<OwnRoute> routes,
        Clock clock,
        List<String> webhookEvents,
        @Nullable Duration longestRetryGap) {

    public GatewaySettings(
            @Nullable String dialect, @Nullable Supplier<URI> webhookUrl, String webhookSecret, List<OwnRoute> routes) {
        this(dialect, webhookUrl, webhookSecret, routes, new RealClock(), List.of(), null);
    }

    public GatewaySettings(String dialect, @Nullable Supplier<URI> webhookUrl, String webhookSecret) {
        this(dialect, webhookUrl, webhookSecret, List.of());
    }
}
