package dev.chargeonce.defects;

import dev.chargeonce.shop.order.OrderApplication;
import dev.chargeonce.shop.payment.PaymentApplication;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;

/** Looks for the chosen defect among those that fit the service that is starting. */
@AutoConfiguration
@ConditionalOnExpression("'${defect:none}' != 'none'")
public class DefectsAutoConfiguration {
    @Configuration(proxyBeanMethods = false)
    @ComponentScan("dev.chargeonce.defects.messaging")
    static class InEveryService {}

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(OrderApplication.class)
    @ComponentScan("dev.chargeonce.defects.order")
    static class InOrderService {}

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(PaymentApplication.class)
    @ComponentScan("dev.chargeonce.defects.payment")
    static class InPaymentService {}
}
