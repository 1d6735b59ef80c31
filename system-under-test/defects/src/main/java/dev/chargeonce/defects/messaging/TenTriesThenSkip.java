package dev.chargeonce.defects.messaging;

import dev.chargeonce.defects.Defect;
import org.springframework.kafka.listener.DefaultErrorHandler;

/** Keeps spring-kafka's default: ten tries with no wait between them, and then the record is skipped. */
@Defect(name = "default-error-handler")
class TenTriesThenSkip extends DefaultErrorHandler {}
