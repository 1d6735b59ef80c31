package dev.chargeonce.runtime.containers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.async.ResultCallback;
import com.github.dockerjava.api.exception.ConflictException;
import com.github.dockerjava.api.model.Frame;
import dev.chargeonce.runtime.node.StackException;
import dev.chargeonce.runtime.node.Waiting;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.slf4j.LoggerFactory;
import org.testcontainers.images.builder.Transferable;

/** A container that has been created. It keeps its files over any number of starts. */
record Container(DockerClient client, String id) {
    /** Starts it with its output appended to the log, and returns its exit status to come. */
    CompletableFuture<Integer> start(Path log) {
        Output output = Engine.call("Starting the container", () -> {
            Output attached = new Output(new FileOutputStream(log.toFile(), true));
            try {
                // Attached first, so that no line is missed and none of an earlier start is repeated.
                client.attachContainerCmd(id)
                        .withStdOut(true)
                        .withStdErr(true)
                        .withFollowStream(true)
                        .exec(attached)
                        .awaitStarted();
                client.startContainerCmd(id).exec();
                return attached;
            } catch (RuntimeException e) {
                attached.close();
                throw e;
            }
        });
        return CompletableFuture.supplyAsync(() -> awaitExit(output), Waiting::inBackground);
    }

    /** Appends all output of a container that has been started once, and returns its exit status to come. */
    CompletableFuture<Integer> follow(Path log) {
        Output output = Engine.call(
                "Reading the container's output",
                () -> client.logContainerCmd(id)
                        .withStdOut(true)
                        .withStdErr(true)
                        .withFollowStream(true)
                        .exec(new Output(new FileOutputStream(log.toFile(), true))));
        return CompletableFuture.supplyAsync(() -> awaitExit(output), Waiting::inBackground);
    }

    /** Starts a container whose output and end are of no interest. */
    void startUnobserved() {
        Engine.call("Starting the container", client.startContainerCmd(id)::exec);
    }

    /** Lasts as long as the container runs. */
    private int awaitExit(Output output) {
        try {
            awaitEnd(output);
            return client.waitContainerCmd(id).start().awaitStatusCode();
        } catch (InterruptedException | RuntimeException removedOrEngineGone) {
            return -1;
        }
    }

    private void awaitEnd(Output output) throws InterruptedException {
        try {
            output.awaitCompletion();
        } catch (RuntimeException e) {
            // Some logging drivers cannot be read, and the container runs all the same.
            LoggerFactory.getLogger(Container.class).debug("No more output from container {}", id, e);
        }
    }

    void kill() {
        Engine.call("Killing the container", () -> {
            try {
                client.killContainerCmd(id).exec();
            } catch (ConflictException notRunning) {
                // It exited by itself.
            }
            return id;
        });
    }

    void pause() {
        Engine.call("Pausing the container", client.pauseContainerCmd(id)::exec);
    }

    void resume() {
        Engine.call("Resuming the container", client.unpauseContainerCmd(id)::exec);
    }

    void write(Map<String, Transferable> files) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes)) {
            files.forEach((path, content) -> content.transferTo(tar, path));
        }
        Engine.call(
                "Writing " + files.keySet(),
                client.copyArchiveToContainerCmd(id)
                        .withRemotePath("/")
                        .withTarInputStream(new ByteArrayInputStream(bytes.toByteArray()))::exec);
    }

    /** That of its first process, if the engine shares this JVM's kernel and its view of the processes. */
    OptionalLong processId() {
        try {
            Long id = Engine.call("Inspecting the container", client.inspectContainerCmd(id())::exec)
                    .getState()
                    .getPidLong();
            boolean isThis = id != null
                    && Files.readString(Path.of("/proc", id.toString(), "mountinfo"), ISO_8859_1)
                            .contains(id());
            return isThis ? OptionalLong.of(requireNonNull(id)) : OptionalLong.empty();
        } catch (IOException | StackException elsewhere) {
            return OptionalLong.empty();
        }
    }

    byte[] read(String path) {
        return Engine.call("Reading " + path, () -> {
            try (var tar = new TarArchiveInputStream(
                    client.copyArchiveFromContainerCmd(id, path).exec())) {
                tar.getNextEntry();
                return tar.readAllBytes();
            }
        });
    }

    /** Runs a command in the running container, and fails with its output unless it succeeds. */
    void execute(String task, String... command) {
        Engine.call(task, () -> {
            String execution = client.execCreateCmd(id)
                    .withCmd(command)
                    .withAttachStdout(true)
                    .withAttachStderr(true)
                    .exec()
                    .getId();
            ByteArrayOutputStream said = new ByteArrayOutputStream();
            client.execStartCmd(execution).exec(new Output(said)).awaitCompletion();
            if (!Long.valueOf(0).equals(client.inspectExecCmd(execution).exec().getExitCodeLong())) {
                throw new StackException(said.toString(StandardCharsets.UTF_8).strip());
            }
            return execution;
        });
    }

    private static final class Output extends ResultCallback.Adapter<Frame> {
        private final OutputStream target;

        Output(OutputStream target) {
            this.target = target;
        }

        @Override
        public void onNext(Frame frame) {
            try {
                target.write(frame.getPayload());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void close() throws IOException {
            try (target) {
                super.close();
            }
        }
    }
}
