package dev.chargeonce.gateway;

import java.time.Duration;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The odd answers that one call's header asks for. */
final class OddAnswers {
    static final OddAnswers NONE = new OddAnswers(Map.of(), (answer, tag) -> {});

    private static final Pattern ASKED = Pattern.compile("\\s*(\\w+) (\\d{1,12}) (\\S+)\\s*");

    private record Asked(Duration delay, String tag) {}

    private final Map<OddAnswer, Asked> asked;
    private final BiConsumer<OddAnswer, String> given;

    private OddAnswers(Map<OddAnswer, Asked> asked, BiConsumer<OddAnswer, String> given) {
        this.asked = asked;
        this.given = given;
    }

    /** Reads {@link OddAnswer#HEADER}, and keeps those of its answers that are possible. */
    static OddAnswers parse(String header, Set<OddAnswer> possible, BiConsumer<OddAnswer, String> given) {
        var asked = new EnumMap<OddAnswer, Asked>(OddAnswer.class);
        for (var part : header.split(",", -1)) {
            var words = ASKED.matcher(part);
            if (!words.matches()) {
                throw new IllegalArgumentException(OddAnswer.HEADER + " must be NAME MILLISECONDS TAG, not " + part);
            }
            asked.put(
                    OddAnswer.valueOf(words.group(1)),
                    new Asked(Duration.ofMillis(Long.parseLong(words.group(2))), words.group(3)));
        }
        asked.keySet().retainAll(possible);
        return new OddAnswers(asked, given);
    }

    /** What any provider with idempotency keys can answer to a call that has this name. */
    static EnumSet<OddAnswer> usualFor(String operation) {
        var answers = EnumSet.of(OddAnswer.BODY_CUT_SHORT);
        if (!operation.equals(Route.LOOKUP)) {
            answers.addAll(List.of(OddAnswer.STORED_500_DONE, OddAnswer.STORED_500_NOT_DONE, OddAnswer.KEY_EXPIRED));
        }
        if (operation.equals("refund")) {
            answers.addAll(List.of(OddAnswer.REFUND_PENDING, OddAnswer.REFUND_FAILS));
        }
        return answers;
    }

    boolean has(OddAnswer answer) {
        return asked.containsKey(answer);
    }

    /** The answer's delay, if it was asked for. It is then reported as given, so the caller must give it. */
    Optional<Duration> take(OddAnswer answer) {
        var taken = has(answer) ? asked.remove(answer) : null;
        if (taken == null) {
            return Optional.empty();
        }
        given.accept(answer, taken.tag());
        return Optional.of(taken.delay());
    }

    /** How the refund that the call has just made will end, unless it succeeds at once. */
    Optional<Refund.Ending> takeRefundEnding() {
        return take(OddAnswer.REFUND_FAILS)
                .map(delay -> new Refund.Ending(delay, true))
                .or(() -> take(OddAnswer.REFUND_PENDING).map(delay -> new Refund.Ending(delay, false)));
    }

    /** Carries out a call that is no repeat, or does not, and hides which behind the 500 if that was asked for. */
    Reply carryOut(Call call, Function<Call, Reply> work, Supplier<Reply> serverError) {
        if (take(OddAnswer.STORED_500_NOT_DONE).isPresent()) {
            return serverError.get();
        }
        var reply = work.apply(has(OddAnswer.STORED_500_DONE) ? call.from(Call.Origin.SERVICE_UNAWARE) : call);
        return reply.succeeded() && take(OddAnswer.STORED_500_DONE).isPresent() ? serverError.get() : reply;
    }

    /** The reply as it is sent, which is not how it is stored. */
    Reply asSent(Reply reply) {
        return reply.succeeded() && take(OddAnswer.BODY_CUT_SHORT).isPresent()
                ? reply.withBody(reply.body().substring(0, reply.body().length() / 2))
                : reply;
    }
}
