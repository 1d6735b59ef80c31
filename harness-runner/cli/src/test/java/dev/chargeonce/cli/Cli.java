package dev.chargeonce.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** One call of the command line, in this JVM. */
record Cli(int exitCode, String output) {
    static Cli call(Object... arguments) {
        StringWriter output = new StringWriter();
        PrintWriter both = new PrintWriter(output);
        int exitCode = Main.commandLine()
                .setOut(both)
                .setErr(both)
                .execute(Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return new Cli(exitCode, output.toString());
    }
}
