package dev.chargeonce.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A defect of a reference system, and the options that switch it on. */
record PlantedDefect(String name, List<String> options) {
    private static final List<String> TABLES =
            List.of("one-defect-for-each-property.csv", "other-defects.csv", "redis-defects.csv", "clock-defects.csv");

    /** Those of the shop and of ticketing, from the tables of their tests. */
    static List<PlantedDefect> ofOurOwn(Path home) throws IOException {
        List<PlantedDefect> defects = new ArrayList<>();
        for (String table : TABLES) {
            rowsOf(home.resolve("system-under-test/acceptance/src/test/resources/" + table))
                    .forEach(columns -> defects.add(of(columns[0], columns[3])));
        }
        return defects;
    }

    /** One half of those that were planted in the rental system from public bug reports. */
    static List<PlantedDefect> ofReports(Path home, String half) throws IOException {
        return rowsOf(home.resolve("system-under-test/rental/reports.csv"))
                .filter(columns -> columns[1].equals(half))
                .map(columns -> of(columns[0], "--system=system-under-test/rental.yaml"))
                .toList();
    }

    private static Stream<String[]> rowsOf(Path table) throws IOException {
        return Files.readAllLines(table).stream().skip(1).map(line -> line.split(",", -1));
    }

    private static PlantedDefect of(String name, String options) {
        return new PlantedDefect(name, List.of(("--set=defect=" + name + " " + options).split(" ")));
    }

    List<String> after(String... arguments) {
        return Stream.concat(Stream.of(arguments), options.stream()).toList();
    }
}
