package dev.chargeonce.shop.order.loyalty;

import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Shows a customer's points. */
@RestController
class LoyaltyController {
    private final LoyaltyPoints points;

    record Balance(long points) {}

    LoyaltyController(LoyaltyPoints points) {
        this.points = points;
    }

    @GetMapping("/customers/{customer}/points")
    Balance get(@PathVariable String customer) {
        return new Balance(points.balanceOf(customer));
    }
}
