package dev.chargeonce.defects.payment;

import org.springframework.core.env.Environment;
import org.springframework.util.Assert;

/** The defects of hosted checkout replace beans that only it has. */
final class HostedStripe {
    private HostedStripe() {}

    static void require(Environment settings) {
        Assert.isTrue(
                "hosted".equals(settings.getProperty("shop.checkout"))
                        && "stripe".equals(settings.getProperty("shop.gateway.provider")),
                "The defect " + settings.getProperty("defect") + " needs checkout=hosted and gateway=stripe");
    }
}
