package dev.chargeonce.cli;

import dev.chargeonce.init.BootProject;
import dev.chargeonce.init.Draft;
import dev.chargeonce.input.BadInput;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "init", description = "Write a system file for the Spring Boot project in a folder.")
final class InitCommand extends Subcommand {
    @Parameters(paramLabel = "DIR", arity = "0..1", description = "Default: this folder.")
    Path folder = Path.of("");

    @Override
    public Integer call() {
        Path file = folder.resolve("chargeonce.yaml");
        try {
            Files.writeString(file, new Draft(BootProject.read(folder)).text(), StandardOpenOption.CREATE_NEW);
        } catch (FileAlreadyExistsException e) {
            throw new BadInput(file + " already exists, and is never overwritten", e);
        } catch (IOException e) {
            throw new BadInput("cannot write " + file + ": " + e, e);
        }
        out().println("Wrote " + file
                + ". Go through the lines marked CHECK, build the jar, then run `chargeonce trace`.");
        return 0;
    }
}
