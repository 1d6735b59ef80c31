package dev.chargeonce.stack;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** A harness that leaves a stack open, with one node paused, until its input ends or a signal comes. */
public final class SampleHarness {
    private SampleHarness() {}

    public static void main(String[] arguments) throws IOException, SQLException {
        Path folder = Path.of(arguments[1]);
        StackSettings settings = new StackSettings(folder, node -> System.out.println("unasked " + node.name()));
        try (Stack stack = RuntimeKind.valueOf(arguments[0]).open(settings)) {
            Path jar = Samples.plainJar(folder);
            Node postgres = stack.postgres(Samples.POSTGRES);
            Node paused = stack.service(Samples.service(stack, "paused", jar, List.of(), Map.of()));
            Samples.startTogether(postgres, paused);
            paused.pause();
            try (Connection session = Samples.connect(postgres)) {
                System.out.println("up " + session.isValid(0));
                System.in.readAllBytes();
            }
        }
    }
}
