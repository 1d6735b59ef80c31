package dev.chargeonce.shop.order.catalog;

import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.Size;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Lists a product, or changes its price. */
@RestController
class ProductController {
    private final ProductRepository products;

    record Listing(@Positive @Max(1_000_000_000) long price) {}

    ProductController(ProductRepository products) {
        this.products = products;
    }

    @PutMapping("/products/{sku}")
    Listing put(@PathVariable @Size(max = 100) String sku, @Valid @RequestBody Listing listing) {
        products.save(new Product(sku, listing.price()));
        return listing;
    }
}
