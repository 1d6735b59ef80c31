package dev.chargeonce.shop.messaging;

import dev.chargeonce.shop.contract.Topics;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.kafka.config.TopicBuilder;
import org.springframework.kafka.core.KafkaAdmin;
import org.springframework.scheduling.annotation.EnableScheduling;

/** Gives a service the outbox, the inbox and the shop's topics. */
@Configuration(proxyBeanMethods = false)
@ComponentScan
@ConfigurationPropertiesScan
@EnableScheduling
public class Messaging {
    private static final int PARTITIONS = 6;

    /** Every service declares every topic, so that they can start in any order. */
    @Bean
    KafkaAdmin.NewTopics topics() {
        return new KafkaAdmin.NewTopics(Topics.ALL.stream()
                .flatMap(topic -> Stream.of(
                        TopicBuilder.name(topic).partitions(PARTITIONS).build(),
                        TopicBuilder.name(Topics.deadLettersOf(topic))
                                .partitions(1)
                                .build()))
                .toArray(NewTopic[]::new));
    }
}
