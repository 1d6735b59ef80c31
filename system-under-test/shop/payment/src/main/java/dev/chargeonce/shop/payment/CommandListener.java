package dev.chargeonce.shop.payment;

import dev.chargeonce.shop.contract.PaymentCommand.ChargePayment;
import dev.chargeonce.shop.contract.PaymentCommand.RefundPart;
import dev.chargeonce.shop.contract.PaymentCommand.RefundPayment;
import dev.chargeonce.shop.contract.Topics;
import dev.chargeonce.shop.messaging.inbox.Inbox;
import dev.chargeonce.shop.messaging.inbox.Subscription;
import dev.chargeonce.shop.payment.books.Charges;
import dev.chargeonce.shop.payment.books.PartialRefunds;
import dev.chargeonce.shop.payment.books.Refunds;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

/** The payment service's part in an orchestrated saga. */
@Component
@ConditionalOnProperty(name = "shop.saga", havingValue = "orchestration")
class CommandListener {
    private static final String CONSUMER = "payment-commands-v1";

    private final Subscription subscription;

    CommandListener(Inbox inbox, Charges charges, Refunds refunds, PartialRefunds parts) {
        subscription = new Subscription(inbox, CONSUMER)
                .on(
                        ChargePayment.class,
                        command -> charges.request(command.orderId(), command.bill(), command.parcel()))
                .on(RefundPart.class, command -> parts.request(command.orderId(), command.partId(), command.amount()))
                .on(RefundPayment.class, command -> refunds.request(command.orderId(), command.fee()));
    }

    @KafkaListener(groupId = CONSUMER, topics = Topics.PAYMENT_COMMANDS)
    void receive(ConsumerRecord<String, byte[]> record) {
        subscription.deliver(record);
    }
}
