package dev.chargeonce.cli;

import dev.chargeonce.scenario.Catalogue;
import dev.chargeonce.scenario.Scenario;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "list", description = "List the named scenarios.")
final class ListCommand extends Subcommand {

    @Mixin
    final SystemOptions system = new SystemOptions();

    @Override
    public Integer call() {
        for (Scenario scenario : Catalogue.select(List.of(), system.read().shape())) {
            String text = scenario.whyNotApplicable()
                    .map(why -> "does not apply: " + why)
                    .orElse(scenario.about());
            out().printf(Locale.ROOT, "%-27s %s%n", scenario.name(), text);
        }
        return 0;
    }
}
