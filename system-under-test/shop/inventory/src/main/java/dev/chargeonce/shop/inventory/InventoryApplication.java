package dev.chargeonce.shop.inventory;

import dev.chargeonce.shop.messaging.Messaging;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Import;

/** Starts the inventory service. */
@SpringBootApplication(proxyBeanMethods = false)
@Import(Messaging.class)
public class InventoryApplication {
    public static void main(String[] args) {
        SpringApplication.run(InventoryApplication.class, args);
    }
}
