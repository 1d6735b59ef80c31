package dev.chargeonce.kafka.server;

import com.github.dockerjava.api.command.InspectContainerResponse;
import dev.chargeonce.runtime.node.Probe;
import dev.chargeonce.runtime.stack.ServerSpec;
import java.net.InetSocketAddress;
import java.util.Locale;
import java.util.Map;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.kafka.KafkaContainer;
import org.testcontainers.utility.DockerImageName;

/** The broker as Testcontainers' module defines it, with our settings on top. */
record BrokerModule(Map<String, String> settings) implements ServerSpec.Module {
    static final int PORT = 9092;

    /** Apache's images and Confluent's take the same settings, but keep their start scripts in different places. */
    private static final String START = """
            for script in /etc/kafka/docker/run /etc/confluent/docker/run; do [ -x $script ] && exec $script; done
            echo "This image is neither Apache's nor Confluent's: it has no /etc/kafka/docker/run or /etc/confluent/docker/run"
            exit 127""";

    @Override
    public GenericContainer<?> configure(DockerImageName image, InetSocketAddress address) {
        KafkaContainer module = new KafkaContainer(image.asCompatibleSubstituteFor("apache/kafka")) {
            @Override
            protected void containerIsStarting(InspectContainerResponse container) {
                // Here the module would tell its waiting command a mapped port, but the address is known beforehand.
            }
        };
        settings.forEach((name, value) -> module.withEnv(variable(name), value));
        return module.withCommand("sh", "-c", START)
                .withEnv(
                        "KAFKA_ADVERTISED_LISTENERS",
                        "PLAINTEXT://" + Probe.authority(address) + ",BROKER://localhost:9093")
                .withEnv("KAFKA_HEAP_OPTS", "-Xms192m -Xmx1g")
                .withEnv("KAFKA_JVM_PERFORMANCE_OPTS", "-XX:TieredStopAtLevel=1");
    }

    /** Only the start script reads it, so the image's other tools run without the probe. */
    @Override
    public String jvmOptionsVariable() {
        return "KAFKA_JVM_PERFORMANCE_OPTS";
    }

    private static String variable(String setting) {
        return "KAFKA_"
                + setting.toUpperCase(Locale.ROOT)
                        .replace("_", "__")
                        .replace("-", "___")
                        .replace('.', '_');
    }
}
