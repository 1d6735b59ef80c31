package dev.chargeonce.runtime.containers;

import static java.util.Objects.requireNonNullElse;

import com.github.dockerjava.api.command.CreateContainerCmd;
import com.github.dockerjava.api.model.Capability;
import com.github.dockerjava.api.model.Mount;
import com.github.dockerjava.api.model.MountType;
import dev.chargeonce.runtime.cache.Cache;
import dev.chargeonce.runtime.containers.ContainerLauncher.Created;
import dev.chargeonce.runtime.containers.Topology.Place;
import dev.chargeonce.runtime.jvm.ClassArchives;
import dev.chargeonce.runtime.jvm.JavaProgram;
import dev.chargeonce.runtime.jvm.ServiceJars;
import dev.chargeonce.runtime.node.Logs;
import dev.chargeonce.runtime.node.StackException;
import dev.chargeonce.runtime.node.Waiting;
import dev.chargeonce.runtime.probe.NodeProbe;
import dev.chargeonce.runtime.probe.ProbeJars;
import dev.chargeonce.runtime.probe.Probes;
import dev.chargeonce.runtime.stack.ServiceSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Creates a service's container from its image, or from its jar and a JRE image. */
record Services(Engine engine, Topology topology, Cache cache, ClassArchives archives, Probes probes) {
    private static final int PORT = 8080;

    ContainerLauncher.Recipe recipe(ServiceSpec spec) {
        String image = spec.image();
        Path jar = spec.jar();
        if (image != null) {
            return () -> fromImage(spec, image);
        }
        if (jar != null) {
            return () -> fromJar(spec, jar);
        }
        throw new StackException(spec.name() + " has no image or jar: a command needs --runtime local");
    }

    /** Only now is it known whether an image runs a JVM that took the probe. */
    void becameReady(ServiceSpec spec) {
        if (spec.network() != null && !probes.of(spec.name()).hasConnected()) {
            spec.network().listener().closedUnseen("its container runs no JVM with the probe");
        }
    }

    private static int portOf(ServiceSpec spec) {
        return requireNonNullElse(spec.options().port(), PORT);
    }

    private Created fromImage(ServiceSpec spec, String name) throws IOException {
        String image = engine.images().obtain(name);

        List<String> arguments = spec.arguments(portOf(spec));
        Map<String, String> environment =
                new LinkedHashMap<>(spec.environmentForPort().apply(portOf(spec)));
        environment.compute(
                ImageProbe.VARIABLE,
                (variable, own) ->
                        ImageProbe.before(own == null ? engine.images().variable(image, variable) : own));
        Created created = create(spec, image, environment, command -> {
            if (!arguments.isEmpty()) {
                command.withCmd(arguments);
            }
        });
        ImageProbe probe = new ImageProbe(probes.of(spec.name()));
        created.container().write(probe.files());
        return created.with(probe);
    }

    private Created fromJar(ServiceSpec spec, Path jar) throws IOException {
        NodeProbe probe = probes.of(spec.name());
        JavaProgram program = program(spec, jar, probe);
        String image = engine.images().obtain(Images.JRE);
        Map<String, String> environment = spec.environmentForPort().apply(portOf(spec));
        // The whole cache, because the archive may not exist yet.
        List<Mount> mounts = Stream.concat(Stream.of(cache.root()), program.extras().stream())
                .distinct()
                .map(path -> mount(path).withReadOnly(true))
                .toList();
        List<String> words = new ArrayList<>(List.of("@" + JvmHooks.ARGUMENTS));
        words.addAll(spec.arguments(portOf(spec)));
        Created created = create(spec, image, environment, java(words, mounts));
        JvmHooks.Source source = () -> {
            JavaProgram now = program(spec, jar, probe);
            return new JvmHooks.Prepared(
                    now, archives.of(image, now.jars(), (list, file) -> dump(image, now, list, file)));
        };
        return created.with(new JvmHooks(created.container(), source, probe, environment));
    }

    private JavaProgram program(ServiceSpec spec, Path jar, NodeProbe probe) throws IOException {
        boolean patched = probe.isWanted() && ServiceJars.canBePatched(jar);
        return ServiceJars.program(jar, spec.classpath(), cache, patched)
                .withOptions(probe.jvmOptions(ProbeJars.folderIn(cache).toString(), patched));
    }

    private Created create(
            ServiceSpec spec, String image, Map<String, String> environment, Consumer<CreateContainerCmd> more) {
        if (spec.network() != null) {
            spec.network().giveTo(probes.of(spec.name()), portOf(spec), true);
        }
        Place place = topology.forService(spec.name(), portOf(spec));
        List<String> variables = environment.entrySet().stream()
                .map(variable -> variable.getKey() + "=" + variable.getValue())
                .toList();
        Consumer<CreateContainerCmd> settings =
                place.attach().andThen(more).andThen(command -> command.withEnv(variables));
        return Created.stopped(engine.createContainer(spec.name(), image, settings), place.address(portOf(spec)));
    }

    private void dump(String image, JavaProgram program, Path classList, Path archive) throws IOException {
        List<Mount> mounts = List.of(
                mount(program.jars().get(0).resolveSibling("")).withReadOnly(true), mount(archive.resolveSibling("")));
        Container container = engine.createContainer(
                "dump",
                image,
                java(program.dumpArguments(classList, archive), mounts)
                        .andThen(command -> command.getHostConfig().withNetworkMode("none")));
        Path log = archive.resolveSibling("dump.log");
        int status = Waiting.result("Dumping classes", Engine.CALL_LIMIT, container.start(log));
        if (status != 0) {
            throw new IOException("Dumping classes exited with status " + status + Logs.ending(log));
        }
    }

    /** Runs as the owner of the cache, who can read the mounts, and with no privilege even if that is root. */
    private Consumer<CreateContainerCmd> java(List<String> arguments, List<Mount> mounts) throws IOException {
        String owner =
                Files.getAttribute(cache.root(), "unix:uid") + ":" + Files.getAttribute(cache.root(), "unix:gid");
        return command -> command.withEntrypoint("java")
                .withCmd(arguments)
                .withUser(owner)
                .withWorkingDir("/tmp")
                .getHostConfig()
                .withMounts(mounts)
                .withCapDrop(Capability.ALL)
                // SELinux would otherwise keep the container from files in a home folder.
                .withSecurityOpts(List.of("no-new-privileges", "label=disable"));
    }

    /** At the same path as outside, so that one classpath serves both. */
    private static Mount mount(Path path) {
        String location = path.normalize().toString();
        return new Mount().withType(MountType.BIND).withSource(location).withTarget(location);
    }
}
