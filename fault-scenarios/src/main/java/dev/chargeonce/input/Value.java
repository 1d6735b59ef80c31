package dev.chargeonce.input;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** A value in a YAML file, read as the type that its place calls for. */
public final class Value {
    private static final Pattern JSON_NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?");

    /** One name of a mapping, with its own line. */
    record Entry(Value name, Value value) {}

    private final String file;
    private final Node node;
    private final UnaryOperator<String> expand;

    Value(String file, Node node, UnaryOperator<String> expand) {
        this.file = file;
        this.node = node;
        this.expand = expand;
    }

    /** This value, with every text in it passed through {@code expansion}. */
    public Value expanding(UnaryOperator<String> expansion) {
        return new Value(file, node, expansion);
    }

    public String place() {
        return file + ":" + (node.getStartMark().getLine() + 1);
    }

    public BadInput error(String problem) {
        return new BadInput(place() + ": " + problem);
    }

    public String text() {
        if (node instanceof ScalarNode scalar && !isNull()) {
            return expand.apply(scalar.getValue());
        }
        throw error(isNull() ? "a value is missing" : "expected a single value, not a list or mapping");
    }

    /** Reads the text with a parser whose complaints then get this value's place. */
    public <T> T parsed(Function<String, T> parser) {
        String text = text();
        try {
            return parser.apply(text);
        } catch (BadInput e) {
            throw new BadInput(place() + ": " + e.getMessage(), e);
        }
    }

    public String oneOf(String what, Collection<String> valid) {
        return parsed(text -> Names.require(what, text.strip(), valid));
    }

    public <E extends Enum<E>> E constant(String what, Collection<E> valid) {
        return parsed(text -> Names.constant(what, text.strip(), valid));
    }

    public boolean flag() {
        return List.of("true", "yes").contains(oneOf("value", List.of("true", "false", "yes", "no")));
    }

    public int number(int least, int most) {
        String text = text().strip();
        if (!text.matches("\\d{1,9}") || Integer.parseInt(text) < least || Integer.parseInt(text) > most) {
            throw error("expected a whole number from " + least + " to " + most + ", not '" + text + "'");
        }
        return Integer.parseInt(text);
    }

    public Duration duration() {
        return parsed(Durations::parse);
    }

    public boolean isSingle() {
        return node instanceof ScalarNode;
    }

    public boolean isMapping() {
        return node instanceof MappingNode;
    }

    /** The items of a list. A single value stands for a list of one. */
    public List<Value> items() {
        return node instanceof SequenceNode list
                ? list.getValue().stream().map(this::child).toList()
                : List.of(this);
    }

    /** Every single value in this one, however deep, that is not null. */
    public Stream<Value> scalars() {
        if (node instanceof ScalarNode) {
            return isNull() ? Stream.of() : Stream.of(this);
        }
        return (isMapping() ? entries().values().stream().map(Entry::value) : items().stream()).flatMap(Value::scalars);
    }

    /** Every single value, with the name that it stands under. In a list of arguments, that is the option before it. */
    public Stream<Map.Entry<String, String>> namedScalars(String name) {
        if (isMapping()) {
            return entries().entrySet().stream()
                    .flatMap(entry -> entry.getValue().value().namedScalars(entry.getKey()));
        }
        if (isSingle()) {
            return isNull() ? Stream.of() : Stream.of(Map.entry(name, text()));
        }
        List<Value> items = items();
        return IntStream.range(0, items.size())
                .boxed()
                .flatMap(index -> items.get(index)
                        .namedScalars(
                                index > 0 && items.get(index - 1).isOption()
                                        ? items.get(index - 1).text()
                                        : name));
    }

    private boolean isOption() {
        return isSingle() && !isNull() && text().matches("--?[\\w.-]+");
    }

    public List<String> texts() {
        return items().stream().map(Value::text).toList();
    }

    /** A mapping whose names the user chooses. */
    public <T> Map<String, T> mapping(BiFunction<String, Value, T> reader) {
        Map<String, T> read = new LinkedHashMap<>();
        entries().forEach((name, entry) -> read.put(name, reader.apply(name, entry.value())));
        return read;
    }

    /** A mapping that may have only these names. */
    public Fields fields(String... valid) {
        return new Fields(this, List.of(valid));
    }

    /** As maps, lists, numbers, booleans, texts and nulls. */
    public @Nullable Object plain() {
        if (node instanceof MappingNode) {
            Map<String, @Nullable Object> plain = new LinkedHashMap<>();
            entries().forEach((name, entry) -> plain.put(name, entry.value().plain()));
            return plain;
        }
        if (node instanceof SequenceNode) {
            return items().stream().map(Value::plain).toList();
        }
        if (isNull()) {
            return null;
        }
        // Only what JSON reads the same way: YAML would also turn "no", "0123" and "12:30" into something else.
        String text = text();
        boolean bare = ((ScalarNode) node).isPlain();
        if (bare && JSON_NUMBER.matcher(text).matches()) {
            return text.contains(".") ? new BigDecimal(text) : new BigInteger(text);
        }
        return bare && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) ? Boolean.valueOf(text) : text;
    }

    Map<String, Entry> entries() {
        if (!(node instanceof MappingNode mapping)) {
            throw error("expected a mapping of names to values");
        }
        Map<String, Entry> entries = new LinkedHashMap<>();
        Set<String> own = new HashSet<>();
        for (NodeTuple tuple : mapping.getValue()) {
            Entry entry = new Entry(child(tuple.getKeyNode()), child(tuple.getValueNode()));
            if (tuple.getKeyNode().getTag().equals(Tag.MERGE)) {
                entry.value().items().forEach(merged -> merged.entries().forEach(entries::putIfAbsent));
            } else if (own.add(entry.name().text())) {
                entries.put(entry.name().text(), entry);
            } else {
                throw entry.name().error("'" + entry.name().text() + "' is given twice");
            }
        }
        return entries;
    }

    private boolean isNull() {
        return node.getTag().equals(Tag.NULL);
    }

    private Value child(Node child) {
        return new Value(file, child, expand);
    }
}
