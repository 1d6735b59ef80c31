package dev.chargeonce.rental.billing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chargeonce.rental.messaging.Inbox;
import dev.chargeonce.rental.support.Database;
import dev.chargeonce.rental.support.Defect;
import dev.chargeonce.rental.support.Json;
import dev.chargeonce.rental.support.Refusal;
import dev.chargeonce.rental.support.Settings;
import dev.chargeonce.rental.support.Sql;
import dev.chargeonce.rental.support.Web;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Takes in Stripe's events. Stripe sends one again, for days, until it gets a 200. */
final class Webhooks implements Web.Handler {
    private static final String HMAC = "HmacSHA256";

    private final SecretKeySpec secret =
            new SecretKeySpec(Settings.get("STRIPE_WEBHOOK_SECRET").getBytes(UTF_8), HMAC);
    private final Database database;
    private final Inbox inbox;
    private final Payments payments;
    private final Refunds refunds;

    Webhooks(Database database, Inbox inbox, Payments payments, Refunds refunds) {
        this.database = database;
        this.inbox = inbox;
        this.payments = payments;
        this.refunds = refunds;
    }

    @Override
    public JsonNode handle(Web.Request request) throws GeneralSecurityException, SQLException {
        verify(request);
        JsonNode event = request.json();
        String id = event.path("id").asText();
        if (!Defect.WEBHOOK_MARKED_FIRST.planted()) {
            inbox.once(id, sql -> apply(sql, event));
        } else if (inbox.once(id, sql -> {})) {
            database.change(sql -> apply(sql, event));
        }
        return Json.object();
    }

    private void apply(Sql sql, JsonNode event) throws SQLException {
        JsonNode object = event.path("data").path("object");
        JsonNode metadata = object.path("metadata");
        if (metadata.has("refund")) {
            refunds.record(sql, UUID.fromString(metadata.path("refund").asText()), object);
        } else if (metadata.has("rental")) {
            Payment payment =
                    Payment.lock(sql, UUID.fromString(metadata.path("rental").asText()));
            switch (event.path("type").asText()) {
                case "payment_intent.succeeded" -> payments.paid(sql, payment, object);
                case "payment_intent.payment_failed" -> payments.cardFailed(sql, payment);
                default -> {}
            }
        }
    }

    /** The age of a signature is not checked, as the inbox drops a replay. */
    private void verify(Web.Request request) throws GeneralSecurityException {
        List<String> parts = List.of(request.header("Stripe-Signature").split(",", -1));
        String time = parts.stream()
                .filter(part -> part.startsWith("t="))
                .findFirst()
                .orElse("t=")
                .substring(2);
        Mac mac = Mac.getInstance(HMAC);
        mac.init(secret);
        String expected = "v1=" + HexFormat.of().formatHex(mac.doFinal((time + "." + request.body()).getBytes(UTF_8)));
        if (parts.stream().noneMatch(part -> MessageDigest.isEqual(part.getBytes(UTF_8), expected.getBytes(UTF_8)))) {
            throw new Refusal(400, "The signature is wrong");
        }
    }
}
