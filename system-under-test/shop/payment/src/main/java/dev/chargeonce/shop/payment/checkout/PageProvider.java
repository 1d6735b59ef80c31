package dev.chargeonce.shop.payment.checkout;

import dev.chargeonce.shop.contract.Bill;
import dev.chargeonce.shop.payment.gateway.Page;
import dev.chargeonce.shop.payment.gateway.UnknownOutcomeException;
import java.util.Map;
import java.util.UUID;

/** A provider's payment pages. A call throws {@link UnknownOutcomeException} unless its answer is definite. */
public interface PageProvider {
    /** May be called again: a page that no customer is sent to is never paid. */
    Page open(UUID orderId, Bill bill);

    /** Says whether the page can no longer lead to a charge. If not, a webhook will tell how it has ended. */
    boolean close(Page page);

    /** Anyone can make up the query of this request, so it is never proof of a payment. */
    void customerReturned(UUID orderId, Map<String, String> query);
}
