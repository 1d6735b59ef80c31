package dev.chargeonce.shop.inventory;

import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** How many of each product there are, and how many are taken. Each change is one conditional statement. */
@Component
class Stock {
    private final JdbcClient jdbc;

    Stock(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Refuses a quantity below what is already taken. */
    @Transactional
    boolean set(String sku, int quantity) {
        return 1 == jdbc.sql("""
                insert into stock (sku, quantity) values (?, ?)
                on conflict (sku) do update set quantity = excluded.quantity where stock.reserved <= excluded.quantity
                """).params(sku, quantity).update();
    }

    boolean reserve(String sku, int quantity) {
        return 1
                == jdbc.sql("update stock set reserved = reserved + ? where sku = ? and quantity - reserved >= ?")
                        .params(quantity, sku, quantity)
                        .update();
    }

    void release(String sku, int quantity) {
        jdbc.sql("update stock set reserved = reserved - ? where sku = ?")
                .params(quantity, sku)
                .update();
    }
}
