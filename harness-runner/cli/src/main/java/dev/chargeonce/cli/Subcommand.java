package dev.chargeonce.cli;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command, whose result is its exit code. */
abstract class Subcommand implements Callable<Integer> {

    @Spec
    @Nullable
    CommandSpec spec;

    PrintWriter out() {
        return requireNonNull(spec).commandLine().getOut();
    }
}
