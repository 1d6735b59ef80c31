package dev.chargeonce.gateway;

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
     * @param otherRequest the answer to a known key on another request; null gives the first reply
     */
    record Rules(
            int longestKey,
            boolean keyPerUrl,
            Reply keyTooLong,
            Reply inProgress,
            @Nullable Reply otherRequest) {}

    private record First(String requestText, Reply reply) {}

    private final Rules rules;
    private final Set<String> running = ConcurrentHashMap.newKeySet();
    private final Recent<First> finished = new Recent<>();

    IdempotentReplies(Rules rules) {
        this.rules = rules;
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
            return finished.find(scopedKey).map(first -> repeat(first, call)).orElse(rules.inProgress());
        }
        try {
            return finished.find(scopedKey).map(first -> repeat(first, call)).orElseGet(() -> {
                var reply = work.get();
                finished.put(scopedKey, new First(call.text(), reply));
                return reply;
            });
        } finally {
            running.remove(scopedKey);
        }
    }

    private Reply repeat(First first, Call call) {
        var refusal = rules.otherRequest();
        return refusal == null || first.requestText().equals(call.text())
                ? first.reply().asReplay()
                : refusal;
    }
}
