package dev.chargeonce.stack.containers;

import dev.chargeonce.stack.PostgresSpec;
import dev.chargeonce.stack.containers.ContainerLauncher.Created;
import dev.chargeonce.stack.containers.Topology.Place;
import dev.chargeonce.stack.node.Probe;
import dev.chargeonce.stack.node.ServerSettings;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.kafka.KafkaContainer;
import org.testcontainers.postgresql.PostgreSQLContainer;
import org.testcontainers.toxiproxy.ToxiproxyContainer;
import org.testcontainers.utility.DockerImageName;

/** PostgreSQL, Kafka and Toxiproxy as Testcontainers' modules define them, with the stack's settings on top. */
record Servers(Engine engine, Topology topology) {
    static final int TOXIPROXY_CONTROL_PORT = 8474;

    private static final int KAFKA_PORT = 9092;

    /** Apache's images and Confluent's take the same settings, but keep their start scripts in different places. */
    private static final String START_KAFKA = """
            for script in /etc/kafka/docker/run /etc/confluent/docker/run; do [ -x $script ] && exec $script; done
            echo "This image is neither Apache's nor Confluent's: it has no /etc/kafka/docker/run or /etc/confluent/docker/run"
            exit 127""";

    Created postgres(String image, String password) {
        String id = engine.images().obtain(image);
        var module = new PostgreSQLContainer(standingFor(image, "postgres")) {
            {
                withUsername(PostgresSpec.USER).withPassword(password);
                withDatabaseName("postgres");
                configure();
            }
        };
        List<String> command = new ArrayList<>(List.of(module.getCommandParts()));
        command.addAll(ServerSettings.postgresArguments());
        module.withCommand(command.toArray(String[]::new))
                .withEnv("POSTGRES_INITDB_ARGS", String.join(" ", ServerSettings.INITDB_OPTIONS))
                .withEnv("POSTGRES_HOST_AUTH_METHOD", "password");
        Place place = topology.forServer(module.getExposedPorts());
        return new Created(create("postgres", id, module, place), place.address(PostgreSQLContainer.POSTGRESQL_PORT));
    }

    Created broker(String image) {
        String id = engine.images().obtain(image);
        KafkaContainer module = new KafkaContainer(standingFor(image, "apache/kafka"));
        Place place = topology.forServer(module.getExposedPorts());
        InetSocketAddress address = place.address(KAFKA_PORT);
        ServerSettings.broker()
                .forEach((name, value) ->
                        module.withEnv("KAFKA_" + name.toUpperCase(Locale.ROOT).replace('.', '_'), value));
        // The module's command waits to be told a mapped port, but here the address is known beforehand.
        module.withCommand("sh", "-c", START_KAFKA)
                .withEnv(
                        "KAFKA_ADVERTISED_LISTENERS",
                        "PLAINTEXT://" + Probe.authority(address) + ",BROKER://localhost:9093")
                .withEnv("KAFKA_HEAP_OPTS", "-Xms192m -Xmx1g")
                .withEnv("KAFKA_JVM_PERFORMANCE_OPTS", "-XX:TieredStopAtLevel=1");
        return new Created(create("kafka", id, module, place), address);
    }

    Created toxiproxy(Place place) {
        String id = engine.images().obtain(Images.TOXIPROXY);
        Container container = create("toxiproxy", id, new ToxiproxyContainer(Images.TOXIPROXY), place);
        return new Created(container, place.address(TOXIPROXY_CONTROL_PORT));
    }

    private Container create(String name, String image, GenericContainer<?> module, Place place) {
        return engine.createContainer(
                name,
                image,
                place.attach()
                        .andThen(command -> command.withEnv(module.getEnv()).withCmd(module.getCommandParts())));
    }

    private static DockerImageName standingFor(String image, String official) {
        return DockerImageName.parse(image).asCompatibleSubstituteFor(official);
    }
}
