package dev.chargeonce.kafka;

import dev.chargeonce.api.server.ServerKind;
import dev.chargeonce.fault.ServerRole;
import dev.chargeonce.technology.ServerAdapter;
import dev.chargeonce.technology.ServerSetup;
import dev.chargeonce.technology.Technology;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** One plaintext node that creates topics of six partitions on demand. */
public final class Kafka implements Technology {
    static final String BOOTSTRAP = "bootstrap";

    private static final ServerKind KIND =
            new ServerKind("kafka", ServerRole.BROKER, List.of(BOOTSTRAP), new KafkaErrors(), Optional.empty());

    @Override
    public ServerKind kind() {
        return KIND;
    }

    @Override
    public OptionalInt usualPort() {
        return OptionalInt.of(9092);
    }

    @Override
    public ServerAdapter open(ServerSetup setup) {
        return new KafkaAdapter(setup);
    }
}
