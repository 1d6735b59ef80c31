package dev.chargeonce.gateway;

import java.net.URI;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How a gateway behaves.
 *
 * @param dialect one of {@link Gateway#dialects()}
 * @param webhookUrl asked at each webhook, as the receiver starts after the gateway; null sends none
 * @param webhookSecret signs webhooks, in the dialects that sign them
 */
public record GatewaySettings(String dialect, @Nullable Supplier<URI> webhookUrl, String webhookSecret) {}
