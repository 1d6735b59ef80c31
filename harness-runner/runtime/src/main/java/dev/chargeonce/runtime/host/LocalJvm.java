package dev.chargeonce.runtime.host;

import dev.chargeonce.runtime.jvm.ClassArchive;
import dev.chargeonce.runtime.jvm.ClassArchives;
import dev.chargeonce.runtime.jvm.JavaProgram;
import dev.chargeonce.runtime.node.Incarnation;
import dev.chargeonce.runtime.process.Children;
import dev.chargeonce.runtime.process.Command;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs Java programs on one JDK, each from its class-data archive once there is one. */
public record LocalJvm(Children children, ClassArchives archives, Path home) {
    public LocalJvm on(@Nullable Path otherHome) {
        return otherHome == null ? this : new LocalJvm(children, archives, otherHome);
    }

    /** The invocation has the program's own arguments, with its folder and environment. */
    public Incarnation launch(JavaProgram program, Command invocation, InetSocketAddress address, Path log)
            throws IOException {
        return launch(program, invocation, UnaryOperator.identity(), address, log);
    }

    /** {@code wrap} gets the whole {@code java} command, and gives the one to run. */
    public Incarnation launch(
            JavaProgram program, Command invocation, UnaryOperator<Command> wrap, InetSocketAddress address, Path log)
            throws IOException {
        ClassArchive archive = archives.of(
                identity(),
                program.jars(),
                (list, file) -> children.run(
                        "Dumping classes", new Command(java(program.dumpArguments(list, file)), children.folder())));
        Path classList = Files.createTempFile(children.folder(), "classes", ".txt");
        List<String> options = new ArrayList<>(archive.options(classList));
        // A crash report would otherwise land in the user's working folder.
        options.add("-XX:ErrorFile=" + log.toAbsolutePath() + ".crash");
        return new LocalProcess(children, wrap.apply(command(program, options, invocation)), address, log) {
            private volatile boolean wasReady;

            @Override
            public boolean dropArchiveIfCrashed() {
                return archive.dropIfCrashed(options, exit().join());
            }

            @Override
            public void becameReady() {
                super.becameReady();
                wasReady = true;
            }

            @Override
            public void kill() throws IOException {
                super.kill();
                if (wasReady && Files.exists(classList)) {
                    archive.learn(Files.readAllBytes(classList));
                }
                Files.deleteIfExists(classList);
            }
        };
    }

    public Command command(JavaProgram program, List<String> options, Command invocation) {
        List<String> all = new ArrayList<>(options);
        all.add("-Djava.io.tmpdir=" + children.folder());
        List<String> words = new ArrayList<>(program.arguments(all, invocation.environment()));
        words.addAll(invocation.words());
        return new Command(java(words), invocation.folder(), invocation.environment());
    }

    private List<String> java(List<String> arguments) {
        return Stream.concat(Stream.of(home.resolve("bin/java").toString()), arguments.stream())
                .toList();
    }

    private String identity() throws IOException {
        Path java = home.resolve("bin/java").toRealPath();
        return java + " " + Files.getLastModifiedTime(java);
    }
}
