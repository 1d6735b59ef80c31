package dev.chargeonce.cli;

import dev.chargeonce.engine.round.RunSettings;
import dev.chargeonce.history.Elapsed;
import dev.chargeonce.plan.Trace;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "trace", description = "Show the steps of each flow when nothing goes wrong.")
final class TraceCommand extends StackCommand {

    @Option(names = "--statements", description = "Also show the SQL statements that a fault can be aimed at.")
    private boolean withStatements;

    @Override
    public Integer call() {
        try (RunSession session =
                new RunSession(runOptions.settingsFor(systemOptions.read(), RunSettings.freshSeed()), out())) {
            session.control(true);
            for (Trace trace : session.run().traces()) {
                session.print("\n" + trace.flow() + ": " + trace.steps().size() + " steps");
                (withStatements ? trace.stepsAndStatements() : trace.steps().stream())
                        .forEach(step -> session.print(
                                String.format(Locale.ROOT, "%9s  %s", Elapsed.of(step.afterMs()), step.label())));
            }
            return Main.exitCode(session.conclude().outcome());
        }
    }
}
