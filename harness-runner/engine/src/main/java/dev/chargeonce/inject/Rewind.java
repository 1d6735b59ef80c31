package dev.chargeonce.inject;

import dev.chargeonce.deploy.Deployment;
import dev.chargeonce.deploy.Instance;
import dev.chargeonce.deploy.RunFailure;
import dev.chargeonce.observe.Broker;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.common.TopicPartition;

/** Takes a service's consumer groups back to where the round began. The broker allows that only while they are empty. */
final class Rewind implements Disturbance {
    private final Deployment deployment;
    private final Broker broker;
    private final Map<TopicPartition, Long> roundStart;

    Rewind(ArmedFault armed) {
        deployment = armed.deployment();
        broker = deployment
                .broker()
                .orElseThrow(() -> new RunFailure("there is no broker, so there are no offsets to rewind"));
        roundStart = broker.topics().endsOfData();
    }

    @Override
    public void inflict(Aim aim, Consumer<String> begun) {
        List<Instance> running = deployment.fleet().of(aim.instance().service().name()).stream()
                .filter(instance -> instance.node().running())
                .toList();
        running.forEach(instance -> deployment.kill(instance.node()));
        running.forEach(deployment::evict);
        List<String> rewound = running.stream()
                .flatMap(instance -> instance.members().groups().stream())
                .distinct()
                .filter(group -> broker.rewind(group, roundStart))
                .toList();
        if (!rewound.isEmpty()) {
            begun.accept("offsets REWOUND for " + String.join(", ", rewound));
        }
        deployment
                .background()
                .await(running.stream()
                        .map(instance -> deployment.background().run(instance.node()::start))
                        .toList());
    }
}
