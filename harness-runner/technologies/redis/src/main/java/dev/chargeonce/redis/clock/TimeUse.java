package dev.chargeonce.redis.clock;

import dev.chargeonce.api.ClockFollower;
import dev.chargeonce.redis.resp.Request;
import java.time.Duration;
import java.util.Set;

/**
 * What a command has to do with time.
 *
 * @param expiry whether it may set or read an expiry
 * @param streams whether it may deliver a stream's entry, or read how long one has been pending
 * @param dates whether it may take or give a date, as opposed to a length of time
 */
public record TimeUse(boolean expiry, boolean streams, boolean dates) {
    static final TimeUse NONE = new TimeUse(false, false, false);

    private static final TimeUse OF_EXPIRY = new TimeUse(true, false, false);
    private static final TimeUse OF_DATE = new TimeUse(true, false, true);
    private static final Set<String> DATE_OPTIONS = Set.of("exat", "pxat", "absttl");
    private static final Set<String> LENGTH_OPTIONS = Set.of("ex", "px");

    /** For any command but a script. */
    static TimeUse of(Request request) {
        String name = request.name();
        return switch (name) {
            case "time" -> new TimeUse(false, false, true);
            case "set", "getex", "hsetex", "hgetex" -> {
                int from = name.equals("set") ? 3 : 2;
                yield request.hasOption(from, DATE_OPTIONS)
                        ? OF_DATE
                        : request.hasOption(from, LENGTH_OPTIONS) ? OF_EXPIRY : NONE;
            }
            case "restore" -> request.hasOption(4, DATE_OPTIONS) ? OF_DATE : OF_EXPIRY;
            case "setex", "psetex", "msetex", "ttl", "pttl", "httl", "hpttl", "watch" -> OF_EXPIRY;
            case "exec", "fcall", "fcall_ro" -> new TimeUse(true, true, false);
            case "xadd" -> new TimeUse(false, true, true);
            case "xclaim" -> new TimeUse(false, true, request.hasOption(6, Set.of("time")));
            case "xreadgroup", "xautoclaim", "xpending", "xgroup", "xinfo" -> new TimeUse(false, true, false);
            default ->
                name.endsWith("expireat") || name.endsWith("expiretime")
                        ? OF_DATE
                        : name.endsWith("expire") ? OF_EXPIRY : NONE;
        };
    }

    /** How long it blocks at most. Zero if it does not, or does for ever. */
    static Duration blocksFor(Request request) {
        return switch (request.name()) {
            case "blpop", "brpop", "brpoplpush", "blmove", "bzpopmin", "bzpopmax" ->
                length(request.word(request.size() - 1), 1_000);
            case "blmpop", "bzmpop" -> length(request.word(1), 1_000);
            case "wait", "waitaof" -> length(request.word(request.size() - 1), 1);
            case "xread", "xreadgroup" -> blockOption(request);
            default -> Duration.ZERO;
        };
    }

    private static Duration blockOption(Request request) {
        for (int at = 1; at < request.size() && !request.nameAt(at).equals("streams"); at++) {
            if (request.nameAt(at).equals("block")) {
                return length(request.word(at + 1), 1);
            }
            at += request.nameAt(at).equals("group") ? 2 : 0;
        }
        return Duration.ZERO;
    }

    private static Duration length(String number, int millisInUnit) {
        try {
            double millis = Math.ceil(Double.parseDouble(number) * millisInUnit);
            return millis > 0 && millis < ClockFollower.NO_LIMIT.toMillis()
                    ? Duration.ofMillis((long) millis)
                    : Duration.ZERO;
        } catch (NumberFormatException e) {
            // The server answers with an error at once.
            return Duration.ZERO;
        }
    }
}
