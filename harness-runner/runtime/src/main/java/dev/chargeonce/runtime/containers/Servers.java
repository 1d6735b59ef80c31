package dev.chargeonce.runtime.containers;

import com.github.dockerjava.api.command.CreateContainerCmd;
import dev.chargeonce.runtime.containers.ContainerLauncher.Created;
import dev.chargeonce.runtime.containers.Topology.Place;
import dev.chargeonce.runtime.probe.Probes;
import dev.chargeonce.runtime.stack.ServerSpec;
import java.net.InetSocketAddress;
import java.util.List;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.toxiproxy.ToxiproxyContainer;
import org.testcontainers.utility.DockerImageName;

/** Has Testcontainers create and start the servers' containers, so that the user's settings for it apply. */
record Servers(Engine engine, Topology topology, Probes probes) {
    static final int TOXIPROXY_CONTROL_PORT = 8474;

    Created server(String name, ServerSpec.Image image) {
        return start(name, image, topology.forServer(List.of(image.port())));
    }

    Created toxiproxy(Place place) {
        ServerSpec.Module module = (image, address) -> new ToxiproxyContainer(image);
        return start("toxiproxy", new ServerSpec.Image(Images.TOXIPROXY, TOXIPROXY_CONTROL_PORT, module), place);
    }

    private Created start(String name, ServerSpec.Image image, Place place) {
        engine.prepareTestcontainers();
        engine.images().obtainByPolicy(image.name());
        InetSocketAddress address = place.address(image.port());
        GenericContainer<?> module = image.module().configure(DockerImageName.parse(image.name()), address);
        module.withImagePullPolicy(alreadyPulled -> false);
        // This comes after the user's modifiers and the module's, so none of them can open a port.
        module.withCreateContainerCmdModifier(command -> {
            unpublish(module, command);
            place.attach().accept(command);
        });
        // Where connections are forwarded, a server could not reach the harness, and time is never skipped.
        String jvmOptions = topology instanceof DirectTopology ? image.module().jvmOptionsVariable() : null;
        if (jvmOptions == null) {
            return Created.running(engine.startModule(name, module), address);
        }
        ImageProbe probe = new ImageProbe(probes.of(name));
        probe.files().forEach((path, content) -> module.withCopyToContainer(content, path));
        module.withEnv(jvmOptions, ImageProbe.before(module.getEnvMap().get(jvmOptions)));
        return Created.running(engine.startModule(name, module), address).with(probe);
    }

    /** Testcontainers would publish a module's ports on every address, and under new numbers at each restart. */
    private static void unpublish(GenericContainer<?> module, CreateContainerCmd command) {
        module.setExposedPorts(List.of());
        command.withExposedPorts(List.of())
                .getHostConfig()
                .withPortBindings(List.of())
                .withPublishAllPorts(false);
    }
}
