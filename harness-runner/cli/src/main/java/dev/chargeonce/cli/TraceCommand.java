package dev.chargeonce.cli;

import dev.chargeonce.engine.RunSettings;
import dev.chargeonce.plan.Trace;
import java.util.Locale;
import picocli.CommandLine.Command;

@Command(name = "trace", description = "Show the steps of each flow when nothing goes wrong.")
final class TraceCommand extends StackCommand {

    @Override
    public Integer call() {
        try (Sitting sitting =
                new Sitting(runOptions.settingsFor(systemOptions.read(), RunSettings.freshSeed()), out())) {
            sitting.control(true);
            for (Trace trace : sitting.run().traces()) {
                sitting.print("\n" + trace.flow() + ": " + trace.steps().size() + " steps");
                trace.steps()
                        .forEach(step ->
                                sitting.print(String.format(Locale.ROOT, "%6d ms  %s", step.afterMs(), step.label())));
            }
            return Main.exitCode(sitting.conclude().outcome());
        }
    }
}
