package dev.chargeonce.gateway;

import java.net.URI;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How a gateway behaves.
 *
 * @param dialect one of {@link Gateway#dialects()}, or null if there are only {@code routes}
 * @param webhookUrl asked at each webhook, as the receiver starts after the gateway; null sends none
 * @param webhookSecret signs webhooks, in the dialects that sign them
 */
public record GatewaySettings(
        @Nullable String dialect, @Nullable Supplier<URI> webhookUrl, String webhookSecret, List<OwnRoute> routes) {
    public GatewaySettings(String dialect, @Nullable Supplier<URI> webhookUrl, String webhookSecret) {
        this(dialect, webhookUrl, webhookSecret, List.of());
    }
}
