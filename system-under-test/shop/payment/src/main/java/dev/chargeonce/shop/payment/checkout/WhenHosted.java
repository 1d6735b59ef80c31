package dev.chargeonce.shop.payment.checkout;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import java.lang.annotation.Target;

/** Marks a bean that only hosted checkout needs. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@ConditionalOnExpression("'${shop.checkout:direct}' == 'hosted'")
public @interface WhenHosted {}
