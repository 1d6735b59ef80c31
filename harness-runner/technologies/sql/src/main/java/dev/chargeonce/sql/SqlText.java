package dev.chargeonce.sql;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Knows where the comments, literals and quoted names of one dialect end. */
public final class SqlText {
    /** How a dialect departs from standard SQL. */
    public enum Rule {
        /** {@code $tag$ ... $tag$} is a literal. */
        DOLLAR_QUOTES,
        NESTED_COMMENTS,
        /** A backslash escapes in a literal that has an E before it. */
        ESCAPES_AFTER_E,
        /** A backslash escapes in every literal. */
        BACKSLASH_ESCAPES,
        /** Backticks quote a name, and double quotes a literal. */
        BACKTICKS,
        HASH_COMMENTS,
        /** Two dashes begin a comment only before white space. */
        SPACE_AFTER_DASHES,
        /** The server runs what stands in a comment that opens with an exclamation mark. */
        EXECUTABLE_COMMENTS,
        /** A question mark is an operator, which a JDBC driver needs doubled. */
        QUESTION_MARK_OPERATOR
    }

    private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$(?:[A-Za-z_]\\w*)?\\$");
    private static final Pattern EXECUTABLE_MARK = Pattern.compile("/\\*M?!\\d*+|\\*/");

    private final Set<Rule> rules = EnumSet.noneOf(Rule.class);
    private final char nameQuote;

    public SqlText(Rule... rules) {
        this.rules.addAll(List.of(rules));
        this.nameQuote = has(Rule.BACKTICKS) ? '`' : '"';
    }

    boolean has(Rule rule) {
        return rules.contains(rule);
    }

    /** Splits SQL into statements, with comments and literals blanked and white space folded. */
    public List<String> statements(String sql) {
        List<String> statements = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        int at = 0;
        while (at < sql.length()) {
            int blankUntil = endOfBlank(sql, at);
            if (blankUntil > at) {
                text.append(text.isEmpty() || text.charAt(text.length() - 1) == ' ' ? "" : " ");
                at = blankUntil;
            } else if (sql.charAt(at) == ';') {
                finish(text, statements);
                at++;
            } else {
                int end = endOfCode(sql, at);
                text.append(sql, at, end);
                at = end;
            }
        }
        finish(text, statements);
        return statements;
    }

    /** Where the statement of this index among {@link #statements} begins. */
    public int startOfStatement(String sql, int index) {
        int passed = 0;
        boolean within = false;
        for (int at = 0; at < sql.length(); at = endOfPart(sql, at)) {
            if (sql.charAt(at) == ';') {
                passed += within ? 1 : 0;
                within = false;
                if (passed == index) {
                    return at + 1;
                }
            } else if (index == 0) {
                return 0;
            } else {
                within |= endOfBlank(sql, at) == at;
            }
        }
        return sql.length();
    }

    private static void finish(StringBuilder text, List<String> statements) {
        if (!text.isEmpty()) {
            statements.add(text.toString().strip());
        }
        text.setLength(0);
    }

    /** The end of the comment, literal or quoted name that begins here, or else of this one character. */
    public int endOfPart(String sql, int at) {
        int blankUntil = endOfBlank(sql, at);
        return blankUntil > at ? blankUntil : endOfCode(sql, at);
    }

    /** As {@link #endOfPart}, but a word or a number is one token. */
    public int endOfToken(String sql, int at) {
        int end = at;
        while (end < sql.length() && (isInWord(sql.charAt(end)) || (end > at && sql.charAt(end) == '$'))) {
            end++;
        }
        return end > at ? end : endOfPart(sql, at);
    }

    private static boolean isInWord(char next) {
        return next == '_' || next > Byte.MAX_VALUE || Character.isLetterOrDigit(next);
    }

    /** Whether a token is white space or a comment. */
    public static boolean isBlank(String token) {
        return token.isBlank() || token.startsWith("--") || token.startsWith("/*") || token.equals("*/");
    }

    private int endOfCode(String sql, int at) {
        return sql.charAt(at) == nameQuote ? after(sql, String.valueOf(nameQuote), at + 1) : at + 1;
    }

    private int endOfBlank(String sql, int at) {
        char next = sql.charAt(at);
        return switch (next) {
            case '\'', '"' -> next == nameQuote ? at : endOfString(sql, at);
            case '$' -> has(Rule.DOLLAR_QUOTES) ? endOfDollarQuote(sql, at) : at;
            case '#' -> has(Rule.HASH_COMMENTS) ? after(sql, "\n", at) : at;
            case '-' -> opensLineComment(sql, at) ? after(sql, "\n", at) : at;
            case '/', '*' -> endOfComment(sql, at);
            default -> Character.isWhitespace(next) ? at + 1 : at;
        };
    }

    private boolean opensLineComment(String sql, int at) {
        return sql.startsWith("--", at)
                && (!has(Rule.SPACE_AFTER_DASHES) || at + 2 == sql.length() || sql.charAt(at + 2) <= ' ');
    }

    private static int endOfDollarQuote(String sql, int at) {
        Matcher quote = DOLLAR_QUOTE.matcher(sql).region(at, sql.length());
        return quote.lookingAt() ? after(sql, quote.group(), quote.end()) : at;
    }

    private int endOfComment(String sql, int opening) {
        if (has(Rule.EXECUTABLE_COMMENTS)) {
            Matcher mark = EXECUTABLE_MARK.matcher(sql).region(opening, sql.length());
            if (mark.lookingAt()) {
                return mark.end();
            }
        }
        if (!sql.startsWith("/*", opening)) {
            return opening;
        }
        int at = opening + 2;
        for (int depth = 1; depth > 0 && at < sql.length(); ) {
            int change = sql.startsWith("*/", at) ? -1 : sql.startsWith("/*", at) && has(Rule.NESTED_COMMENTS) ? 1 : 0;
            depth += change;
            at += change == 0 ? 1 : 2;
        }
        return at;
    }

    private int endOfString(String sql, int opening) {
        char quote = sql.charAt(opening);
        boolean escapes = has(Rule.BACKSLASH_ESCAPES) || (has(Rule.ESCAPES_AFTER_E) && followsLoneE(sql, opening));
        int at = opening + 1;
        while (at < sql.length()) {
            char next = sql.charAt(at);
            boolean doubled = next == quote && at + 1 < sql.length() && sql.charAt(at + 1) == quote;
            if (next == quote && !doubled) {
                return at + 1;
            }
            at += doubled || (escapes && next == '\\') ? 2 : 1;
        }
        return sql.length();
    }

    private static boolean followsLoneE(String sql, int at) {
        return at > 0
                && Character.toLowerCase(sql.charAt(at - 1)) == 'e'
                && (at == 1 || !Character.isLetterOrDigit(sql.charAt(at - 2)));
    }

    private static int after(String sql, String closer, int from) {
        int found = sql.indexOf(closer, from);
        return found < 0 ? sql.length() : found + closer.length();
    }
}
