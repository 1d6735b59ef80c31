package dev.chargeonce.stack.node;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The settings that PostgreSQL and the broker have in every runtime. */
public final class ServerSettings {
    public static final List<String> INITDB_OPTIONS = List.of("--encoding=UTF8", "--locale=C", "--no-sync");

    private ServerSettings() {}

    /** Arguments for the {@code postgres} command. */
    public static List<String> postgresArguments() {
        return read("postgres.properties").entrySet().stream()
                .flatMap(setting -> Stream.of("-c", setting.getKey() + "=" + setting.getValue()))
                .toList();
    }

    /** Everything but listeners and folders. */
    public static Map<String, String> broker() {
        return read("broker.properties");
    }

    private static Map<String, String> read(String resource) {
        Properties properties = new Properties();
        try (InputStream in = ServerSettings.class.getResourceAsStream(resource)) {
            properties.load(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Map<String, String> settings = new TreeMap<>();
        properties.forEach((name, value) -> settings.put(name.toString(), value.toString()));
        return settings;
    }
}
