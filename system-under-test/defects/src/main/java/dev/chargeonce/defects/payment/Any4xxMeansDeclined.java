package dev.chargeonce.defects.payment;

import dev.chargeonce.defects.Defect;
import dev.chargeonce.shop.contract.Bill;
import dev.chargeonce.shop.payment.gateway.ChargeResult;
import dev.chargeonce.shop.payment.gateway.GatewaySettings;
import dev.chargeonce.shop.payment.gateway.UnknownOutcomeException;
import dev.chargeonce.shop.payment.toss.TossGateway;
import java.util.UUID;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.util.Assert;
import org.springframework.web.client.HttpClientErrorException;
import org.springframework.web.client.RestClientException;

/** Confirms with no key and takes any 4xx for a decline, even Toss's ALREADY_PROCESSED_PAYMENT on a retry. */
@Defect(name = "any-4xx-means-declined")
class Any4xxMeansDeclined extends TossGateway {
    Any4xxMeansDeclined(GatewaySettings settings, @Value("${shop.gateway.provider}") String provider) {
        super(settings);
        Assert.isTrue(provider.equals("toss"), "The defect any-4xx-means-declined needs gateway=toss");
    }

    @Override
    public ChargeResult charge(UUID orderId, Bill bill, String idempotencyKey) {
        try {
            confirmation(bill).retrieve().toBodilessEntity();
            return new ChargeResult.Charged(bill.paymentMethod());
        } catch (HttpClientErrorException e) {
            return new ChargeResult.Declined(e.getResponseBodyAsString());
        } catch (RestClientException e) {
            throw new UnknownOutcomeException(e);
        }
    }
}
