package dev.chargeonce.defects.payment;

import com.stripe.model.StripeObject;
import dev.chargeonce.defects.Defect;
import dev.chargeonce.shop.payment.checkout.Checkouts;
import dev.chargeonce.shop.payment.gateway.GatewaySettings;
import dev.chargeonce.shop.payment.stripe.StripeCheckout;
import java.util.concurrent.Executor;
import org.springframework.core.env.Environment;
import org.springframework.core.task.SimpleAsyncTaskExecutor;

/** Answers 2xx at once, and does the work on another thread. If that fails, Stripe does not send the news again. */
@Defect(name = "webhook-acked-early")
class WebhookAckedEarly extends StripeCheckout {
    private final Executor threads = new SimpleAsyncTaskExecutor("webhook-");

    WebhookAckedEarly(Checkouts checkouts, GatewaySettings gateway, Environment settings) {
        super(checkouts, gateway);
        HostedStripe.require(settings);
    }

    @Override
    public void receive(String type, StripeObject object) {
        threads.execute(() -> super.receive(type, object));
    }
}
