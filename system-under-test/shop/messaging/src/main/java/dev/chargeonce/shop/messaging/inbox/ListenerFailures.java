package dev.chargeonce.shop.messaging.inbox;

import dev.chargeonce.shop.contract.Topics;
import dev.chargeonce.shop.messaging.Backoff;
import dev.chargeonce.shop.messaging.envelope.PoisonMessageException;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.listener.CommonErrorHandler;
import org.springframework.kafka.listener.DeadLetterPublishingRecoverer;
import org.springframework.kafka.listener.DefaultErrorHandler;
import org.springframework.util.backoff.ExponentialBackOff;

/** What happens when a handler throws: poison is set aside, and everything else is retried without limit. */
@Configuration(proxyBeanMethods = false)
class ListenerFailures {
    private static final Logger log = LoggerFactory.getLogger(ListenerFailures.class);

    @Bean
    CommonErrorHandler errorHandler(KafkaTemplate<String, byte[]> kafka, Backoff backoff) {
        var deadLetters = new DeadLetterPublishingRecoverer(
                kafka, (record, error) -> new TopicPartition(Topics.deadLettersOf(record.topic()), -1));
        var waits = new ExponentialBackOff(backoff.initial().toMillis(), 2);
        waits.setMaxInterval(backoff.max().toMillis());
        var handler = new DefaultErrorHandler(deadLetters, waits);
        handler.setClassifications(Map.of(PoisonMessageException.class, false), true);
        handler.setRetryListeners((record, error, attempt) -> log.warn(
                "Attempt {} at {}-{}@{} of saga {} failed: {}",
                attempt,
                record.topic(),
                record.partition(),
                record.offset(),
                record.key(),
                error == null
                        ? null
                        : NestedExceptionUtils.getMostSpecificCause(error).toString()));
        return handler;
    }
}
