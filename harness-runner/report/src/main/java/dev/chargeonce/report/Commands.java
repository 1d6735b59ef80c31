package dev.chargeonce.report;

import static java.util.stream.Collectors.joining;

import dev.chargeonce.history.Event.RunStarted;
import java.util.TreeMap;

/** Command lines for a page, which is read on another machine than the one that wrote it. */
final class Commands {
    private Commands() {}

    static String launcher() {
        String launcher = System.getProperty("chargeonce.command", "./chargeonce");
        return launcher.startsWith("/") ? "chargeonce" : quoted(launcher);
    }

    /** The subcommand, on the same system and with the same variables as this run. */
    static String like(RunStarted run, String subcommand) {
        return launcher() + " " + subcommand + " --system " + quoted(run.system())
                + new TreeMap<>(run.variables())
                        .entrySet().stream()
                                .map(variable -> " --set " + quoted(variable.toString()))
                                .collect(joining());
    }

    private static String quoted(String argument) {
        return argument.matches("[\\w./=-]+") ? argument : "'" + argument.replace("'", "'\\''") + "'";
    }
}
