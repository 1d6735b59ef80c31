package dev.chargeonce.runtime.containers;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.command.PullImageResultCallback;
import com.github.dockerjava.api.exception.NotFoundException;
import com.github.dockerjava.api.model.PullResponseItem;
import dev.chargeonce.runtime.node.StackException;
import dev.chargeonce.runtime.node.Waiting;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.testcontainers.images.PullPolicy;
import org.testcontainers.utility.DockerImageName;
import org.testcontainers.utility.ImageNameSubstitutor;
import org.testcontainers.utility.TestcontainersConfiguration;

/**
 * The default images, and how any image is obtained. Testcontainers' settings say which one, from where and with what
 * login. The pull itself is made here, as Testcontainers tries a failing one for two minutes and fails a slower one.
 */
record Images(DockerClient client) {

    static final String TOXIPROXY = "ghcr.io/shopify/toxiproxy:2.12.0";
    static final String FORWARDER = "alpine/socat:1.8.0.3";

    /** The Java release that a jar would get in the local runtime. */
    static final String JRE = "eclipse-temurin:" + Runtime.version().feature() + "-jre";

    private static final Duration SILENCE_LIMIT = Duration.ofSeconds(
            Long.parseLong(TestcontainersConfiguration.getInstance().getEnvVarOrProperty("pull.pause.timeout", "20")));
    private static final Duration PULL_LIMIT = Duration.ofMinutes(30);

    /** Returns the image's id. It is pulled only if missing, as a service's image may be in no registry. */
    String obtain(String image) {
        return obtain(image, this::isMissing);
    }

    /** Pulls a server's image if the user's pull policy says so. */
    void obtainByPolicy(String image) {
        obtain(image, name -> PullPolicy.defaultPolicy().shouldPull(name));
    }

    private String obtain(String image, Predicate<DockerImageName> shouldPull) {
        try {
            return Waiting.call("The pull", PULL_LIMIT, () -> {
                DockerImageName name = ImageNameSubstitutor.instance().apply(DockerImageName.parse(image));
                name.assertValid();
                if (shouldPull.test(name)) {
                    pull(name);
                }
                return id(name);
            });
        } catch (StackException e) {
            throw new StackException(
                    "Could not get the image " + image + ". " + e.getMessage() + Engine.WITHOUT_DOCKER, e);
        }
    }

    /** The value that an image gives to a variable of the environment. */
    @Nullable
    String variable(String image, String name) {
        return Optional.ofNullable(Engine.call("Inspecting the image", client.inspectImageCmd(image)::exec)
                        .getConfig())
                .map(config -> config.getEnv())
                .stream()
                .flatMap(Stream::of)
                .filter(entry -> entry.startsWith(name + "="))
                .map(entry -> entry.substring(name.length() + 1))
                .findFirst()
                .orElse(null);
    }

    private boolean isMissing(DockerImageName name) {
        try {
            id(name);
            return false;
        } catch (NotFoundException missing) {
            return true;
        }
    }

    private String id(DockerImageName name) {
        return client.inspectImageCmd(name.asCanonicalNameString()).exec().getId();
    }

    /** A slow pull may go on, but not a silent one. */
    private void pull(DockerImageName name) throws IOException, InterruptedException {
        try (Progress progress = new Progress()) {
            client.pullImageCmd(name.getUnversionedPart())
                    .withTag(name.getVersionPart())
                    .exec(progress);
            Waiting.until(PULL_LIMIT, () -> progress.ended || progress.isSilent());
            if (!progress.ended) {
                throw new IOException("no progress for " + SILENCE_LIMIT.toSeconds() + " s");
            }
            progress.awaitCompletion(1, TimeUnit.SECONDS);
        }
    }

    private static final class Progress extends PullImageResultCallback {
        volatile boolean ended;
        private volatile long lastNanos = System.nanoTime();

        boolean isSilent() {
            return System.nanoTime() - lastNanos > SILENCE_LIMIT.toNanos();
        }

        @Override
        public void onNext(PullResponseItem item) {
            lastNanos = System.nanoTime();
            super.onNext(item);
        }

        @Override
        public void close() throws IOException {
            super.close();
            ended = true;
        }
    }
}
