package dev.chargeonce.shop.payment.checkout;

import dev.chargeonce.shop.messaging.envelope.Cause;
import dev.chargeonce.shop.payment.books.Payment;
import dev.chargeonce.shop.payment.gateway.UnknownOutcomeException;
import java.util.Map;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** Sends the customer's browser to the payment page, and takes it back. */
@RestController
@WhenHosted
class CheckoutController {
    private final Checkouts checkouts;
    private final PageProvider provider;

    record PageView(String page, long amount) {}

    record ReturnView(Payment.Status status) {}

    CheckoutController(Checkouts checkouts, PageProvider provider) {
        this.checkouts = checkouts;
        this.provider = provider;
    }

    /** The order comes here as a message, so the browser asks until there is a page. */
    @GetMapping("/checkouts/{orderId}")
    PageView page(@PathVariable UUID orderId) {
        Payment payment = checkouts.find(orderId).orElseThrow(CheckoutController::notYet);
        if (!payment.awaitsCustomer()) {
            throw new ResponseStatusException(HttpStatus.GONE, "This order can no longer be paid.");
        }
        return new PageView(
                payment.page().orElseThrow(CheckoutController::notYet).url(),
                payment.bill().amount());
    }

    @GetMapping("/checkouts/{orderId}/return")
    ReturnView returned(@PathVariable UUID orderId, @RequestParam Map<String, String> query) {
        Cause.of("customer", null).run(orderId, "Return", () -> provider.customerReturned(orderId, query));
        return new ReturnView(checkouts
                .find(orderId)
                .orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND, "There is no such checkout."))
                .status());
    }

    @ExceptionHandler(UnknownOutcomeException.class)
    ProblemDetail gatewayFailed() {
        return ProblemDetail.forStatusAndDetail(HttpStatus.SERVICE_UNAVAILABLE, "The payment could not be checked.");
    }

    private static ResponseStatusException notYet() {
        return new ResponseStatusException(HttpStatus.CONFLICT, "The payment page is not ready yet.");
    }
}
