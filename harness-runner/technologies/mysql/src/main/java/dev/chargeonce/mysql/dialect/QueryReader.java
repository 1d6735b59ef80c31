package dev.chargeonce.mysql.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.chargeonce.api.commit.DatabaseWrites;
import dev.chargeonce.history.Ids;
import dev.chargeonce.history.Writes;
import dev.chargeonce.sql.SqlText;
import dev.chargeonce.sql.Statement;
import dev.chargeonce.sql.StatementReader;
import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells from the text of a query what its statements do to the transaction, and what they seem to write. */
public final class QueryReader extends StatementReader {
    private static final int LONGEST_REMEMBERED_QUERY = 256;
    private static final int MOST_REMEMBERED_QUERIES = 1_000;
    private static final String OPTIONS = "(?: (?:low_priority|delayed|high_priority|quick|ignore)\\b)*+";
    private static final String TARGET = " ?(?!(?:set|where|values?|select)\\b)" + TABLE;
    private static final Map<Pattern, String> VERBS = Map.of(
            pattern("(?:insert|replace)" + OPTIONS + "(?: into\\b)?+" + TARGET), "insert",
            pattern("load (?:data|xml) .*?\\binto table" + TARGET), "insert",
            pattern("update" + OPTIONS + TARGET), "update",
            pattern("delete\\b.*?\\bfrom" + TARGET), "delete");
    private static final Pattern PREFIX = pattern("set statement .*? for |with\\b.*?\\) ?(?=(?:update|delete)\\b)");
    private static final Pattern WRITING = pattern("(?:insert|replace|update|delete|load data|load xml)\\b");
    private static final Pattern SEVERAL_TABLES = pattern("update\\b(?:(?!\\bset\\b).)*?(?:,|\\bjoin\\b)"
            + "|delete\\b(?:(?!\\b(?:where|order|returning)\\b).)*?(?:,|\\b(?:join|using)\\b)");
    private static final Pattern FILLED_TABLE = pattern("create(?: or replace)? table\\b.*\\bselect\\b");
    private static final Pattern COUNTER_UPDATE =
            pattern("update " + TABLE + " set next_val ?= ?[\\d?]++ where next_val ?= ?[\\d?]++$");
    private static final Pattern RETURNS = pattern("^(?:select|with)\\b|\\breturning\\b");
    private static final Pattern LOCKS = pattern("\\bfor update\\b");
    private static final Pattern LOCAL_FILE = pattern("load (?:data|xml)(?: \\w+)? local\\b");
    private static final Pattern SKIPS_ROWS = pattern("^(?!insert into)|\\bon duplicate key\\b|\\bselect\\b");
    private static final Pattern QUALIFIED =
            pattern("\\b(?:into|insert|replace|update|ignore|from|join|table|call|select)\\b ?(?:(" + NAME
                    + ")\\.)?(?=(" + NAME + "))");
    private static final Pattern XID =
            pattern("(?s).*\\bxa\\s+(?:prepare|commit|rollback)\\s*([^;]*?)(?:\\s+one\\s+phase)?\\s*(?:;.*)?");

    private final SqlText dialect;
    private final DatabaseNames names;
    private final Map<String, List<ParsedStatement>> remembered = new ConcurrentHashMap<>();

    public QueryReader(DatabaseNames names, boolean backslashEscapes) {
        this(backslashEscapes ? Dialect.TEXT : Dialect.TEXT_WITHOUT_ESCAPES, names);
    }

    private QueryReader(SqlText dialect, DatabaseNames names) {
        super(dialect, Map.of());
        this.dialect = dialect;
        this.names = names;
    }

    private static Pattern pattern(String expression) {
        return Pattern.compile(expression, Pattern.CASE_INSENSITIVE);
    }

    /** It takes bytes, as a binary literal is no text. */
    public List<ParsedStatement> read(ByteBuf query) {
        String sql = query.toString(UTF_8);
        if (sql.length() > LONGEST_REMEMBERED_QUERY || sql.indexOf('\uFFFD') >= 0) {
            return read(sql, query);
        }
        if (remembered.size() > MOST_REMEMBERED_QUERIES) {
            remembered.clear();
        }
        return remembered.computeIfAbsent(sql, any -> read(sql, query));
    }

    private List<ParsedStatement> read(String sql, ByteBuf query) {
        Set<String> ids = Ids.in(sql);
        BinaryLiterals.collectIds(query, dialect == Dialect.TEXT, ids);
        List<ParsedStatement> statements = new ArrayList<>();
        List<String> texts = dialect.statements(sql);
        for (int index = 0; index < texts.size(); index++) {
            String text = withoutPrefix(texts.get(index));
            Control control = controlOf(text);
            if (control.takesRestOfQuery()) {
                statements.add(statement(control, String.join("; ", texts.subList(index, texts.size())), sql, ids));
                break;
            }
            statements.add(statement(control, text, sql, ids));
        }
        return statements;
    }

    private static String withoutPrefix(String text) {
        Matcher prefix = PREFIX.matcher(text);
        return prefix.lookingAt() ? text.substring(prefix.end()) : text;
    }

    private static Control controlOf(String text) {
        return Stream.of(Control.values())
                .filter(control -> control.start.matcher(text).lookingAt())
                .findFirst()
                .orElseThrow();
    }

    private ParsedStatement statement(Control control, String text, String sql, Set<String> ids) {
        Statement whole = classify(text, sql, ids);
        return new ParsedStatement(
                control,
                argument(control, text, sql),
                whole,
                byDatabase(whole, text),
                !SKIPS_ROWS.matcher(text).find());
    }

    private String argument(Control control, String text, String sql) {
        Matcher start = control.start.matcher(text);
        return switch (control) {
            case XA_PREPARE, XA_COMMIT, XA_COMMIT_ONE_PHASE, XA_ROLLBACK -> {
                Matcher xid = XID.matcher(sql);
                yield xid.matches() ? xid.group(1) : "";
            }
            case COMMIT, ROLLBACK -> text.toLowerCase(Locale.ROOT).contains(" and chain") ? "chain" : "";
            default -> start.lookingAt() && start.groupCount() == 1 ? unquote(start.group(1)) : "";
        };
    }

    private Map<String, Statement> byDatabase(Statement whole, String text) {
        Map<String, String> databases = new HashMap<>();
        QUALIFIED.matcher(text).results().forEach(match -> {
            String name = unquote(match.group(2));
            String database = match.group(1) == null ? "" : unquote(match.group(1));
            databases.putIfAbsent(name, database);
            databases.putIfAbsent(DatabaseWrites.writeTo(name), database);
            databases.putIfAbsent(DatabaseWrites.OPAQUE + "call " + name, database);
        });
        Map<String, Statement> parts = new HashMap<>();
        Stream.concat(Stream.of(""), databases.values().stream())
                .distinct()
                .forEach(database -> parts.put(
                        database,
                        part(whole, name -> databases.getOrDefault(name, "").equals(database))));
        return parts;
    }

    /** Routines are looked up in lower case, as a function may be called in any. */
    private static Statement part(Statement whole, Predicate<String> belongs) {
        return new Statement(
                whole.effect(),
                false,
                whole.writes().stream()
                        .filter(write -> belongs.test(write.table()))
                        .collect(toSet()),
                whole.countsItsWrites(),
                whole.ids(),
                Set.of(),
                whole.names().stream()
                        .filter(belongs)
                        .map(name -> name.toLowerCase(Locale.ROOT))
                        .collect(toSet()),
                whole.rows(),
                "",
                whole.access());
    }

    /** To take the next block of ids from Hibernate's table is no step, just as to call a sequence is none. */
    @Override
    protected Set<Writes.Write> writes(String text) {
        for (Map.Entry<Pattern, String> verb : VERBS.entrySet()) {
            Matcher target = verb.getKey().matcher(text);
            if (target.lookingAt() && !COUNTER_UPDATE.matcher(text).lookingAt()) {
                return Set.of(new Writes.Write(verb.getValue(), unquote(target.group(1))));
            }
        }
        return Set.of();
    }

    @Override
    protected boolean countsItsWrites(String text) {
        return WRITING.matcher(text).lookingAt();
    }

    @Override
    protected boolean locksRows(String text) {
        return LOCKS.matcher(text).find();
    }

    @Override
    protected Statement.Rows rows(String text) {
        if (LOCAL_FILE.matcher(text).lookingAt()) {
            return Statement.Rows.COPIED_IN;
        }
        return RETURNS.matcher(text).find() ? Statement.Rows.RETURNED : Statement.Rows.NONE;
    }

    @Override
    protected Optional<String> opaqueCommand(String text, String sql) {
        Control control = controlOf(text);
        if (control == Control.CALL) {
            return Optional.of("call " + argument(control, text, sql));
        }
        boolean unclear = countsItsWrites(text)
                ? SEVERAL_TABLES.matcher(text).lookingAt()
                        || VERBS.keySet().stream()
                                .noneMatch(verb -> verb.matcher(text).lookingAt())
                : control.takesRestOfQuery() || FILLED_TABLE.matcher(text).lookingAt();
        // The same for statements that differ only in their values.
        return unclear ? Optional.of("shape " + text.replaceAll("\\P{L}", "").hashCode()) : Optional.empty();
    }

    @Override
    protected String unquote(String name) {
        return names.fold(name.startsWith("`") ? name.replace("`", "") : name);
    }
}
