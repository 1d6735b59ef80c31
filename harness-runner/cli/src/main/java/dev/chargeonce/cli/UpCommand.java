package dev.chargeonce.cli;

import dev.chargeonce.engine.RunSettings;
import java.util.Locale;
import picocli.CommandLine.Command;

@Command(name = "up", description = "Start the stack, print its addresses, and keep it running until Ctrl-C.")
final class UpCommand extends StackCommand {

    @Override
    public Integer call() {
        RunSettings settings = runOptions.settingsFor(systemOptions.read(), RunSettings.freshSeed());
        try (Sitting sitting = new Sitting(settings, out())) {
            sitting.run().keepUp(addresses -> {
                addresses.forEach(
                        (name, address) -> sitting.print(String.format(Locale.ROOT, "%-20s %s", name, address)));
                sitting.print("\nLogs are in " + settings.folder().logs().path() + ". Ctrl-C stops everything.");
            });
            return Main.exitCode(sitting.conclude().outcome());
        }
    }
}
