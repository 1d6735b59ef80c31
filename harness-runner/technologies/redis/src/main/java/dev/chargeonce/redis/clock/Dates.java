package dev.chargeonce.redis.clock;

import dev.chargeonce.redis.resp.Request;
import dev.chargeonce.redis.resp.Words;
import dev.chargeonce.technology.ServerClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The server keeps the machine's time, so dates are turned between it and the run's on the way. A command that has one
 * runs as a script, and both it and a service's scripts get the same lines before them. Thread-safe.
 */
final class Dates {
    private static final String PRELUDE = ServerClock.resource(Dates.class, "dates.lua")
            .replaceAll("(?m)^\\s*--.*$", "")
            .replaceAll("\\s+", " ");
    private static final String ONE_COMMAND = PRELUDE + "return redis.pcall(unpack(ARGV))";

    private static final String DATE_WORD = "(?i:time|h?p?expire(?:at|time)|[ep]xat|absttl|xadd|xclaim)";
    private static final Pattern IS_DATE_WORD = Pattern.compile(DATE_WORD);

    /** A command's name may also be put together, or come as an argument. */
    private static final Pattern MAY_USE_DATE =
            Pattern.compile("['\"\\[]" + DATE_WORD + "['\"\\]]|\\.p?call\\b(?!\\s*\\(\\s*['\"][\\w.]+['\"]\\s*[,)])");

    private static final int LONGEST_DATE_WORD = "hpexpiretime".length();
    private static final int FIRST_SCRIPT_KEY = 3;

    /** A system that pastes values into its scripts makes a new one for each call. */
    private static final int MOST_REMEMBERED = 10_000;

    private record Script(String text, String sha, boolean mayUseDate) {}

    private final Map<String, Script> byText = new LinkedHashMap<>();
    private final Map<String, Script> bySha = new HashMap<>();

    static boolean runsScript(Request request) {
        return request.name().startsWith("eval");
    }

    static boolean mayUseDate(String code) {
        return MAY_USE_DATE.matcher(code).find();
    }

    /** Returns whether it is new. */
    synchronized boolean learn(String text) {
        if (byText.containsKey(text)) {
            return false;
        }
        Script script = new Script(text, Words.digest("SHA-1", text), mayUseDate(text));
        byText.put(text, script);
        bySha.put(script.sha, script);
        if (byText.size() > MOST_REMEMBERED) {
            Script eldest = byText.values().iterator().next();
            byText.remove(eldest.text);
            bySha.remove(eldest.sha);
        }
        return true;
    }

    private synchronized @Nullable Script scriptOf(Request request) {
        return request.name().startsWith("evalsha") ? bySha.get(request.nameAt(1)) : byText.get(request.word(1));
    }

    boolean scriptMayUseDate(Request request) {
        Script script = scriptOf(request);
        return script != null
                && (script.mayUseDate
                        || request.wordsFrom(FIRST_SCRIPT_KEY).stream()
                                .anyMatch(word -> word.length() <= LONGEST_DATE_WORD
                                        && IS_DATE_WORD.matcher(word).matches()));
    }

    /** The command that does the same on the run's clock. */
    String[] onRunClock(Request request, Duration skipped) {
        List<String> words = new ArrayList<>();
        Script script = runsScript(request) ? scriptOf(request) : null;
        if (script == null) {
            words.addAll(List.of("EVAL", ONE_COMMAND, "0"));
            words.addAll(request.wordsFrom(0));
        } else {
            // A line that gives the script's flags must stay first.
            int start = script.text.startsWith("#!") ? script.text.indexOf('\n') + 1 : 0;
            words.add(request.name().endsWith("_ro") ? "EVAL_RO" : "EVAL");
            words.add(script.text.substring(0, start) + PRELUDE + script.text.substring(start));
            words.addAll(request.wordsFrom(2));
        }
        words.add(String.valueOf(skipped.toMillis()));
        return words.toArray(String[]::new);
    }
}
