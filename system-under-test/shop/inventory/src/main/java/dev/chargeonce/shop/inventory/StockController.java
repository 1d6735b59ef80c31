package dev.chargeonce.shop.inventory;

import jakarta.validation.Valid;
import jakarta.validation.constraints.PositiveOrZero;
import jakarta.validation.constraints.Size;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** Sets a product's stock, counting what orders have already taken. */
@RestController
class StockController {
    private final Stock stock;

    record Level(@PositiveOrZero int quantity) {}

    StockController(Stock stock) {
        this.stock = stock;
    }

    @PutMapping("/stock/{sku}")
    Level put(@PathVariable @Size(max = 100) String sku, @Valid @RequestBody Level level) {
        if (!stock.set(sku, level.quantity())) {
            throw new ResponseStatusException(HttpStatus.UNPROCESSABLE_CONTENT, "Orders have taken more than that.");
        }
        return level;
    }
}
