package dev.chargeonce.shop.order.catalog;

import java.util.Optional;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.CrudRepository;

/** The products, by SKU. */
public interface ProductRepository extends CrudRepository<Product, String> {
    /** A query, as Hibernate's own look by id may answer "no such product" when the read fails. */
    @Override
    @Query("select p from Product p where p.sku = :sku")
    Optional<Product> findById(String sku);
}
