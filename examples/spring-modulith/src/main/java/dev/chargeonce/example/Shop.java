package dev.chargeonce.example;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.modulith.events.FailedEventPublications;
import org.springframework.modulith.events.ResubmissionOptions;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;

/** Orders and payments, joined by Spring Modulith's event publication registry. */
@SpringBootApplication
@EnableScheduling
public class Shop {
    private final FailedEventPublications failed;

    Shop(FailedEventPublications failed) {
        this.failed = failed;
    }

    public static void main(String[] arguments) {
        SpringApplication.run(Shop.class, arguments);
    }

    @Scheduled(fixedDelayString = "${shop.retry-interval}")
    void retryListenersThatFailed() {
        failed.resubmit(ResubmissionOptions.defaults());
    }
}
