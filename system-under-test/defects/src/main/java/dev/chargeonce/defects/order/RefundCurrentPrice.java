package dev.chargeonce.defects.order;

import dev.chargeonce.defects.Defect;
import dev.chargeonce.shop.order.catalog.ProductRepository;
import dev.chargeonce.shop.order.saga.CancellationPolicy;
import dev.chargeonce.shop.order.saga.Order;
import dev.chargeonce.shop.order.saga.SagaSettings;

/** Works out the refund from the catalog's price today, and not from what the customer paid. */
@Defect(name = "refund-current-price")
class RefundCurrentPrice extends CancellationPolicy {
    private final ProductRepository products;

    RefundCurrentPrice(SagaSettings settings, ProductRepository products) {
        super(settings);
        this.products = products;
    }

    @Override
    public long feeFor(Order order) {
        long value = products.findById(order.parcel().sku()).orElseThrow().price()
                * order.parcel().quantity();
        long refund = value - feeOn(value);
        return Math.max(order.bill().amount() - refund, 0);
    }
}
