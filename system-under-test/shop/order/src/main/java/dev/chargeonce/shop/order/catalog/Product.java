package dev.chargeonce.shop.order.catalog;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** Something for sale. */
@Entity
@Table(name = "products")
public class Product {
    @Id
    private String sku;

    private long price;

    protected Product() {}

    Product(String sku, long price) {
        this.sku = sku;
        this.price = price;
    }

    public String sku() {
        return sku;
    }

    public long price() {
        return price;
    }
}
