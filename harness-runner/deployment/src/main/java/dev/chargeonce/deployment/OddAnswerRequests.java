package dev.chargeonce.deployment;

import dev.chargeonce.api.step.Fate;
import dev.chargeonce.fault.GatewayAnswer;
import dev.chargeonce.gateway.OddAnswer;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The odd answers that faults have asked of the gateway, until it says that it has given them. */
final class OddAnswerRequests {
    private final AtomicLong lastTag = new AtomicLong();
    private final Map<String, Runnable> waiting = new ConcurrentHashMap<>();

    Fate ask(GatewayAnswer answer, Duration delay, Runnable given) {
        String tag = String.valueOf(lastTag.incrementAndGet());
        waiting.put(tag, given);
        return new Fate.Marked(OddAnswer.HEADER, atGateway(answer).headerValue(delay, tag));
    }

    void given(String tag) {
        Optional.ofNullable(waiting.remove(tag)).ifPresent(Runnable::run);
    }

    static OddAnswer atGateway(GatewayAnswer answer) {
        return OddAnswer.valueOf(answer.name());
    }
}
