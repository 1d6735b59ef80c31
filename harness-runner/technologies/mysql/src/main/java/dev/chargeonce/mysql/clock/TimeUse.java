package dev.chargeonce.mysql.clock;

import dev.chargeonce.mysql.dialect.Dialect;
import dev.chargeonce.sql.SqlText;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the text of a query tells of its use of time. In doubt it says yes, which costs only speed. */
public final class TimeUse {

    private static final List<String> TIME_WORDS =
            List.of("now", "curdate", "curtime", "current_", "localtime", "sysdate", "utc_", "timestamp");
    private static final Set<String> WITHOUT_TIME =
            Set.of("", "begin", "start", "commit", "rollback", "savepoint", "release", "xa", "use", "show", "get");
    private static final Set<String> READS = Set.of("select", "set", "do");
    private static final Set<String> DEFINES = Set.of("create", "alter");
    private static final Pattern LAST_RESULT =
            Pattern.compile("row_count\\s*\\(|@@(?:session\\.)?(?:warning|error)_count");
    private static final Pattern ROUTINE = Pattern.compile("\\b(?:view|function|procedure|trigger)\\b");
    private static final Pattern EVENT = Pattern.compile("(?s)\\bevent\\b.*\\bon\\s+schedule\\b");
    private static final Pattern WATCHES_TIME =
            Pattern.compile("\\bsleep\\s*\\(|\\b(?:while|until)\\b[^;]*(?:now|sysdate|current_time|_timestamp)");
    private static final Pattern OWN_TIME =
            Pattern.compile("(?:\\bset\\s|,|@@)\\s*(?:session[\\s.]+)?timestamp\\s*:?=");
    private static final Pattern WAIT = Pattern.compile("\\s(?:update|mode)\\s+wait\\s+(\\d{1,9})\\b");
    private static final Pattern FOR_ONE_STATEMENT = Pattern.compile("(?s)\\bset\\s+statement\\s(.*?)\\sfor\\s");
    private static final Pattern HINT = Pattern.compile("(?s)/\\*\\+.*?\\*/");

    /** Of a request that carries no statement. */
    public static final TimeUse NONE = new TimeUse("");

    private final boolean readsTime;
    private final boolean readsLastResult;
    private final String command;
    private final boolean maySet;
    private final boolean namesTimeout;
    private final boolean changesSession;
    private final boolean changesServer;
    private final boolean definesRoutine;
    private final boolean definesFunction;
    private final Timeouts own;
    private final @Nullable String whyRealTime;

    public TimeUse(String typed) {
        String sql = typed.toLowerCase(Locale.ROOT);
        String first = firstWord(sql);
        int semicolon = sql.indexOf(';');
        boolean several = semicolon >= 0 && !sql.substring(semicolon + 1).isBlank();
        Matcher forOne = FOR_ONE_STATEMENT.matcher(first.equals("set") ? sql : "");
        boolean isForOne = forOne.find();
        boolean defines = DEFINES.contains(first);
        command = isForOne ? firstWord(sql.substring(forOne.end())) : several && !defines ? "several" : first;
        readsTime = TIME_WORDS.stream().anyMatch(sql::contains);
        readsLastResult = sql.contains("_count")
                && !defines
                && !several
                && LAST_RESULT.matcher(sql).find();
        maySet = command.equals("set") || command.equals("several") || command.equals("prepare");
        namesTimeout = (sql.contains("_timeout") || sql.contains("max_"))
                && (sql.contains("interactive_timeout")
                        || Timeouts.NAMES.stream().anyMatch(sql::contains));
        changesSession = maySet && namesTimeout;
        changesServer = changesSession && (sql.contains("global") || sql.contains("persist"));
        definesRoutine = (defines || several) && ROUTINE.matcher(sql).find();
        definesFunction = definesRoutine && sql.contains("function");
        own = isForOne ? Timeouts.in(forOne.group(1)) : inClauses(sql);
        whyRealTime = reasonIn(sql, defines || several, first.equals("set") && !isForOne);
    }

    private static String firstWord(String sql) {
        for (int at = 0, end; at < sql.length(); at = end) {
            end = Dialect.TEXT.endOfToken(sql, at);
            String token = sql.substring(at, end);
            if (!SqlText.isBlank(token) && !token.startsWith("#") && !token.equals("(")) {
                return token;
            }
        }
        return "";
    }

    private Timeouts inClauses(String sql) {
        Matcher wait = WAIT.matcher(sql.contains("wait") ? sql : "");
        if (wait.find()) {
            return Timeouts.in(
                    Timeouts.ROW_LOCK + "=" + wait.group(1) + " " + Timeouts.TABLE_LOCK + "=" + wait.group(1));
        }
        Matcher hint = HINT.matcher(namesTimeout ? sql : "");
        return hint.find() ? Timeouts.in(hint.group()) : Timeouts.NONE;
    }

    private @Nullable String reasonIn(String sql, boolean defines, boolean sets) {
        if (defines && EVENT.matcher(sql).find()) {
            return "has a scheduled event";
        }
        if (definesRoutine && readsTime && WATCHES_TIME.matcher(sql).find()) {
            return "has a routine that waits and reads the time, which stands still during a call";
        }
        return sets && OWN_TIME.matcher(sql).find() ? "has a session that sets its own timestamp" : null;
    }

    /** Telling a session the time resets its ROW_COUNT(), so a query for that keeps the time of the one before. */
    boolean needsTime(boolean routinesReadTime) {
        if (readsLastResult || WITHOUT_TIME.contains(command)) {
            return false;
        }
        return readsTime || routinesReadTime || !READS.contains(command);
    }

    /** A function that does not name the time may still write to a table whose default does. */
    boolean definesRoutineThatReadsTime() {
        return definesFunction || (definesRoutine && readsTime);
    }

    boolean definesRoutineThatSetsTimeout() {
        return definesRoutine && namesTimeout;
    }

    boolean changesSession() {
        return changesSession;
    }

    boolean changesServer() {
        return changesServer;
    }

    /** A procedure can handle a timeout but not a KILL, and one of several statements may have set another. */
    boolean canBeInterrupted() {
        return !command.equals("call") && !changesSession;
    }

    boolean isSelect() {
        return command.equals("select") || command.equals("with");
    }

    Timeouts own() {
        return own;
    }

    Optional<String> whyRealTime() {
        return Optional.ofNullable(whyRealTime);
    }
}
