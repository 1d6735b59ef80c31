package dev.chargeonce.ticketing.payment;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.ticketing.gateway.Answer;
import dev.chargeonce.ticketing.gateway.CardGateway;
import dev.chargeonce.ticketing.jobs.Sweeper;
import java.time.Instant;
import java.util.UUID;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Takes a payment as far as the gateway's answers allow: first for the customer's request, then from a job. */
@Component
class Cashier {
    private final Payments payments;
    private final PaymentRepository repository;
    private final CardGateway gateway;
    private final Sweeper sweeper;

    Cashier(Payments payments, PaymentRepository repository, CardGateway gateway, Sweeper sweeper) {
        this.payments = payments;
        this.repository = repository;
        this.gateway = gateway;
        this.sweeper = sweeper;
    }

    void pay(UUID bookingId, String paymentMethod) {
        payments.begin(bookingId, paymentMethod).ifPresent(this::advance);
    }

    @Scheduled(fixedDelayString = "${ticketing.poll-interval}")
    void resumeUnfinished() {
        sweeper.sweep(
                "payments",
                repository.findDue(Instant.now()),
                id -> payments.claim(id).ifPresent(this::advance));
    }

    private void advance(Payment leased) {
        Payment payment = leased;
        if (payment.status() == Payment.Status.AUTHORIZING) {
            payment =
                    record(payment, gateway.authorize(payment.bookingId(), payment.amount(), payment.paymentMethod()));
        }
        if (payment.status() == Payment.Status.CAPTURING) {
            record(payment, gateway.capture(payment.bookingId(), requireNonNull(payment.authorizationId())));
        }
    }

    // An unknown outcome is never guessed: the same call goes again when the lease has run out.
    private Payment record(Payment payment, Answer answer) {
        return answer instanceof Answer.Unknown ? payment : payments.record(payment, answer);
    }
}
