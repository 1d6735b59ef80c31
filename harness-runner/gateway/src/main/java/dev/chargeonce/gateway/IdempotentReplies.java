package dev.chargeonce.gateway;

import dev.chargeonce.api.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Carries out each idempotency key's call once, and gives its repeats the first reply. */
final class IdempotentReplies {
    /**
     * Where providers differ.
     *
     * @param keyPerUrl whether one key on two URLs names two calls
     * @param lifetime how long a key is remembered from its first call; null is for ever
     * @param otherRequest the answer to a known key on another request; null gives the first reply
     */
    record Rules(
            int longestKey,
            boolean keyPerUrl,
            @Nullable Duration lifetime,
            Reply keyTooLong,
            Reply inProgress,
            @Nullable Reply otherRequest) {}

    private record First(String key, String requestText, Reply reply, long atMs) {}

    private final Rules rules;
    private final Clock clock;
    private final Set<String> running = ConcurrentHashMap.newKeySet();
    private final Recent<First> finished = new Recent<>();

    IdempotentReplies(Rules rules, Clock clock) {
        this.rules = rules;
        this.clock = clock;
    }

    Reply once(Call call, Supplier<Reply> work) {
        var key = call.idempotencyKey();
        if (key == null) {
            return work.get();
        }
        if (key.length() > rules.longestKey()) {
            return rules.keyTooLong();
        }
        var scopedKey = rules.keyPerUrl() ? call.url() + " " + key : key;
        if (!running.add(scopedKey)) {
            // The rival may be a mere repeat, and those do not keep each other out.
            return remembered(scopedKey).map(first -> repeat(first, call)).orElse(rules.inProgress());
        }
        try {
            var first = remembered(scopedKey);
            if (first.isPresent() && call.odd().take(OddAnswer.KEY_EXPIRED).isEmpty()) {
                return repeat(first.get(), call);
            }
            finished.remove(scopedKey);
            var reply = work.get();
            finished.put(scopedKey, new First(key, call.text(), reply, clock.nowMs()));
            return reply;
        } finally {
            running.remove(scopedKey);
        }
    }

    /** Forgets the key on every URL. False if nothing was stored under it. */
    boolean forget(String key) {
        return finished.removeIf(first -> first.key().equals(key));
    }

    private Optional<First> remembered(String scopedKey) {
        var lifetime = rules.lifetime();
        return finished.find(scopedKey)
                .filter(first -> lifetime == null || clock.nowMs() - first.atMs() <= lifetime.toMillis());
    }

    private Reply repeat(First first, Call call) {
        var refusal = rules.otherRequest();
        return refusal == null || first.requestText().equals(call.text())
                ? first.reply().withHeader("Idempotent-Replayed", "true")
                : refusal;
    }
}
