package dev.chargeonce.shop.order.api;

import dev.chargeonce.shop.contract.Bill;
import dev.chargeonce.shop.contract.Parcel;
import dev.chargeonce.shop.messaging.envelope.Cause;
import dev.chargeonce.shop.order.catalog.Product;
import dev.chargeonce.shop.order.catalog.ProductRepository;
import dev.chargeonce.shop.order.saga.Order;
import dev.chargeonce.shop.order.saga.OrderRepository;
import dev.chargeonce.shop.order.saga.OrderSaga;
import dev.chargeonce.shop.order.state.OrderStatus;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.net.URI;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** Places, shows and cancels orders. */
@RestController
class OrderController {
    private static final Logger log = LoggerFactory.getLogger(OrderController.class);

    private final IdempotencyKeys keys;
    private final ProductRepository products;
    private final OrderRepository orders;
    private final OrderSaga saga;

    OrderController(IdempotencyKeys keys, ProductRepository products, OrderRepository orders, OrderSaga saga) {
        this.keys = keys;
        this.products = products;
        this.orders = orders;
        this.saga = saga;
    }

    @PostMapping("/orders")
    ResponseEntity<OrderView> place(
            @RequestHeader("Idempotency-Key") @NotBlank @Size(max = 255) String key,
            @RequestHeader(required = false) @Nullable String traceparent,
            @Valid @RequestBody OrderRequest request) {
        OrderView order =
                Cause.of(key, traceparent).call("PlaceOrder", () -> keys.once(key, request, () -> start(key, request)));
        log.info("Idempotency key {} is saga {}", key, order.id());
        return ResponseEntity.accepted()
                .location(URI.create("/orders/" + order.id()))
                .body(order);
    }

    @GetMapping("/orders/{id}")
    OrderView get(@PathVariable UUID id) {
        return OrderView.of(orders.peek(id).orElseThrow(OrderController::noSuchOrder));
    }

    /** Needs no key: an order is cancelled at most once, and a repeat is told how far that has come. */
    @PostMapping("/orders/{id}/cancel")
    ResponseEntity<OrderView> cancel(
            @PathVariable UUID id, @RequestHeader(required = false) @Nullable String traceparent) {
        Order order = Cause.of("customer", traceparent)
                .call("CancelOrder", () -> saga.cancel(id))
                .orElseThrow(OrderController::noSuchOrder);
        if (order.cancellationFee().isEmpty()) {
            throw refusal(
                    order.state().status() == OrderStatus.CONFIRMED
                            ? "An order that has been refunded in part cannot be cancelled. Ask for a refund of the rest."
                            : "This order is already " + order.state().status() + ".");
        }
        return ResponseEntity.accepted().body(OrderView.of(order));
    }

    private OrderView start(String key, OrderRequest request) {
        Product product = products.findById(request.sku()).orElseThrow(() -> refusal("There is no such product."));
        if (request.checkoutId() != null && orders.isCheckoutUsed(request.checkoutId())) {
            throw refusal("This checkout belongs to another order.");
        }
        UUID id = UUID.randomUUID();
        var parcel = new Parcel(product.sku(), request.quantity(), request.address());
        var bill = new Bill(
                product.price() * request.quantity(),
                request.paymentMethod(),
                Objects.requireNonNullElse(request.checkoutId(), id.toString()));
        return OrderView.of(saga.start(id, key, request.customer(), parcel, bill));
    }

    private static ResponseStatusException refusal(String detail) {
        return new ResponseStatusException(HttpStatus.UNPROCESSABLE_CONTENT, detail);
    }

    private static ResponseStatusException noSuchOrder() {
        return new ResponseStatusException(HttpStatus.NOT_FOUND, "There is no such order.");
    }
}
