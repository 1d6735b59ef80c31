package dev.chargeonce.deployment;

import dev.chargeonce.runtime.RuntimeKind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Tag;

/** A jar with the probe, in a container. */
@Tag("containers")
class ProbeNetworkInContainerTest extends ClosedNetworkContract {
    @Override
    RuntimeKind runtime() {
        return RuntimeKind.CONTAINERS;
    }

    @Override
    String program(Path folder) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, Dialer.class.getName());
        String file = Dialer.class.getName().replace('.', '/') + ".class";
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(folder.resolve("dialer.jar")), manifest);
                InputStream code = Dialer.class.getResourceAsStream("/" + file)) {
            jar.putNextEntry(new JarEntry(file));
            code.transferTo(jar);
        }
        return "jar: dialer.jar";
    }
}
