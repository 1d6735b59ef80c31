package dev.chargeonce.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.CollectionNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Parses one YAML file, within limits. */
public final class Document {
    private static final int MOST_CHARACTERS = 1_000_000;
    private static final int DEEPEST_NESTING = 50;
    private static final int MOST_VALUES = 200_000;

    private final String file;
    private int values;

    private Document(String file) {
        this.file = file;
    }

    public static Value read(Path file) {
        try (InputStream bytes = Files.newInputStream(file)) {
            return read(file.toString(), bytes);
        } catch (NoSuchFileException e) {
            throw new BadInput(file + ": no such file", e);
        } catch (IOException e) {
            throw new BadInput(file + ": cannot be read: " + e, e);
        }
    }

    public static Value read(String file, InputStream bytes) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(MOST_CHARACTERS);
        options.setNestingDepthLimit(DEEPEST_NESTING);
        options.setMaxAliasesForCollections(1_000);
        try {
            Node root = new Yaml(options).compose(new StringReader(text(file, bytes)));
            if (root == null) {
                throw new BadInput(file + ": the file is empty");
            }
            new Document(file).measure(root, 0);
            return new Value(file, root, UnaryOperator.identity());
        } catch (MarkedYAMLException e) {
            String context = e.getContext() == null
                    ? ""
                    : " " + e.getContext()
                            + (e.getContextMark() == null
                                    ? ""
                                    : " that begins on line "
                                            + (e.getContextMark().getLine() + 1));
            throw new BadInput(
                    file + ":" + (e.getProblemMark().getLine() + 1) + ": not valid YAML: " + e.getProblem() + context,
                    e);
        } catch (YAMLException e) {
            throw new BadInput(file + ": " + e.getMessage(), e);
        }
    }

    /** The parser looks at its own limit only between values, and takes minutes over one that is huge. */
    private static String text(String file, InputStream bytes) {
        StringBuilder text = new StringBuilder();
        char[] part = new char[8_192];
        try {
            Reader reader = new UnicodeReader(bytes);
            for (int count = 0; count >= 0 && text.length() <= 2 * MOST_CHARACTERS; count = reader.read(part)) {
                text.append(part, 0, count);
            }
        } catch (IOException e) {
            throw new BadInput(
                    file + ": " + (e instanceof CharacterCodingException ? "not UTF-8 text" : "cannot be read: " + e),
                    e);
        }
        if (text.codePointCount(0, text.length()) > MOST_CHARACTERS) {
            throw new BadInput(file + ": it exceeds the limit of " + MOST_CHARACTERS + " characters");
        }
        return text.toString();
    }

    public static Value parse(String name, String text) {
        return read(name, new ByteArrayInputStream(text.getBytes(UTF_8)));
    }

    public static String write(Map<String, ?> fields) {
        DumperOptions options = new DumperOptions();
        options.setSplitLines(false);
        options.setDereferenceAliases(true);
        return new Yaml(options).dump(fields);
    }

    /** Aliases can make a small file stand for a huge or endless tree. */
    private void measure(Object part, int depth) {
        if (depth > DEEPEST_NESTING || ++values > MOST_VALUES) {
            throw new BadInput(file + ": with its aliases expanded, it has more than " + MOST_VALUES + " values or "
                    + DEEPEST_NESTING + " levels");
        }
        if (part instanceof NodeTuple entry) {
            measure(entry.getValueNode(), depth);
        } else if (part instanceof CollectionNode<?> collection) {
            collection.getValue().forEach(child -> measure(child, depth + 1));
        }
    }
}
