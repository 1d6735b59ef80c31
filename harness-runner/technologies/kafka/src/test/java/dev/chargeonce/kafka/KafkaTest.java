package dev.chargeonce.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chargeonce.fault.ErrorCodes;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.input.BadInput;
import dev.chargeonce.technology.Technology;
import dev.chargeonce.testkit.Soon;
import dev.chargeonce.testkit.TechnologyContract;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;

class KafkaTest extends TechnologyContract {
    private static final String TOPIC = "orders";

    private int reads;

    @Override
    protected Technology technology() {
        return new Kafka();
    }

    @Override
    protected Map<String, String> settings() {
        return Map.of("num.partitions", "2");
    }

    @Override
    protected void write(Reached server, String id) throws Exception {
        Map<String, Object> own = Map.of("transactional.id", id, "compression.type", "zstd");
        try (var producer = KafkaClients.producer(server.placeholder("bootstrap"), own)) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(TOPIC, 0, null, id)).get();
            producer.commitTransaction();
            // The broker writes a commit's marker after its reply, and begins nothing more until it has.
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(TOPIC, 0, null, "aborted")).get();
            producer.abortTransaction();
        }
    }

    /** The two group protocols take turns. */
    @Override
    protected boolean has(Reached server, String id) {
        String protocol = ++reads % 2 == 0 ? "classic" : "consumer";
        List<String> values = new ArrayList<>();
        try (var consumer = KafkaClients.consumer(server.placeholder("bootstrap"), "read-" + reads, protocol)) {
            consumer.subscribe(List.of(TOPIC));
            Soon.until(() -> {
                consumer.poll(Duration.ofMillis(20)).forEach(record -> values.add(new String(record.value(), UTF_8)));
                return !values.isEmpty()
                        && consumer.endOffsets(consumer.assignment()).entrySet().stream()
                                .allMatch(end -> consumer.position(end.getKey()) >= end.getValue());
            });
        }
        return values.contains(id);
    }

    @Test
    void aNewTopicHasSixPartitionsUnlessTheUserSaysOtherwise() {
        assertThat(partitionsOfANewTopic(first())).isEqualTo(6);
        assertThat(partitionsOfANewTopic(second())).isEqualTo(2);
    }

    private static int partitionsOfANewTopic(Reached server) {
        try (var producer = KafkaClients.producer(server.adapter().url(null), Map.of())) {
            return producer.partitionsFor("new").size();
        }
    }

    @Test
    void aSettingThatWouldMoveTheBrokerIsRefused() {
        assertThatThrownBy(() -> open("moved", null, Map.of("listeners", "PLAINTEXT://:9092")))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("'listeners'");
    }

    @Test
    void atEachStepTheClientRetriesThePassingErrorAndNotTheLastingOne() {
        ErrorCodes errors = technology().kind().errors();

        for (StepKind step : List.of(StepKind.PRODUCE, StepKind.OFFSET_COMMIT, StepKind.TRANSACTION_COMMIT)) {
            assertThat(Errors.valueOf(errors.find(step, ErrorCodes.PASSING).orElseThrow())
                            .exception())
                    .isInstanceOf(RetriableException.class);
            assertThat(Errors.valueOf(errors.find(step, ErrorCodes.LASTING).orElseThrow())
                            .exception())
                    .isNotInstanceOf(RetriableException.class);
        }
    }

    @Test
    void thePassingErrorDependsOnTheStep() {
        ErrorCodes errors = technology().kind().errors();

        assertThat(errors.find(StepKind.PRODUCE, ErrorCodes.PASSING)).contains("NOT_ENOUGH_REPLICAS");
        assertThat(errors.find(StepKind.OFFSET_COMMIT, ErrorCodes.PASSING)).contains("COORDINATOR_NOT_AVAILABLE");
        assertThat(errors.find(StepKind.PRODUCE, "request_timed_out")).contains("REQUEST_TIMED_OUT");
        assertThat(errors.find(StepKind.PRODUCE, "NONE")).isEmpty();
    }
}
