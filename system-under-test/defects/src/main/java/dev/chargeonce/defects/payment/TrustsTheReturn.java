package dev.chargeonce.defects.payment;

import com.stripe.model.StripeObject;
import com.stripe.model.checkout.Session;
import dev.chargeonce.defects.Defect;
import dev.chargeonce.shop.payment.checkout.Checkouts;
import dev.chargeonce.shop.payment.gateway.ChargeResult;
import dev.chargeonce.shop.payment.gateway.GatewaySettings;
import dev.chargeonce.shop.payment.gateway.Page;
import dev.chargeonce.shop.payment.stripe.StripeCheckout;
import java.util.Map;
import java.util.UUID;
import org.springframework.core.env.Environment;

/** Learns of a payment only when the browser comes back. A customer who closes the tab has paid for nothing. */
@Defect(name = "trusts-the-return")
class TrustsTheReturn extends StripeCheckout {
    private final Checkouts checkouts;

    TrustsTheReturn(Checkouts checkouts, GatewaySettings gateway, Environment settings) {
        super(checkouts, gateway);
        HostedStripe.require(settings);
        this.checkouts = checkouts;
    }

    @Override
    public void customerReturned(UUID orderId, Map<String, String> query) {
        Session session = retrieve(query.getOrDefault("session", ""));
        if (session.getPaymentStatus().equals("paid")) {
            checkouts.ended(orderId, session.getId(), new ChargeResult.Charged(session.getPaymentIntent()));
        }
    }

    @Override
    public void receive(String type, StripeObject object) {
        if (!type.equals("checkout.session.completed")) {
            super.receive(type, object);
        }
    }

    /** No customer came back, so it takes the page for unpaid. */
    @Override
    public boolean close(Page page) {
        super.close(page);
        return true;
    }
}
