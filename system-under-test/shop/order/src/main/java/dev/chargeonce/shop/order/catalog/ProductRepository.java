package dev.chargeonce.shop.order.catalog;

import org.springframework.data.repository.CrudRepository;

/** The products, by SKU. */
public interface ProductRepository extends CrudRepository<Product, String> {}
