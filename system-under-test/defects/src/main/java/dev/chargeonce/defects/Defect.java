package dev.chargeonce.defects;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Primary;
import org.springframework.core.type.AnnotatedTypeMetadata;
import org.springframework.stereotype.Component;

/** Marks a bean that takes the place of a correct one when the {@code defect} property has this value. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Component
@Primary
@Conditional(Defect.Chosen.class)
public @interface Defect {
    String name();

    /** Matches the defect that the property names. */
    final class Chosen implements Condition {
        @Override
        public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
            String name = metadata.getAnnotations().get(Defect.class).getString("name");
            return name.equals(context.getEnvironment().getProperty("defect"));
        }
    }
}
