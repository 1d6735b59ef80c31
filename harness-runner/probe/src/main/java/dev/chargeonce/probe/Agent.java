package dev.chargeonce.probe;

import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;

/** Starts the probe in a class loader of its own, so that the service sees neither ASM nor the JDK's internals. */
public final class Agent {
    public static final String JAR = "probe-agent.jar";
    public static final String LIBRARY = "asm.jar";

    private Agent() {}

    public static void premain(String options, Instrumentation instrumentation) throws Exception {
        URL jar = Agent.class.getProtectionDomain().getCodeSource().getLocation();
        new URLClassLoader(new URL[] {jar, jar.toURI().resolve(LIBRARY).toURL()}, ClassLoader.getPlatformClassLoader())
                .loadClass("dev.chargeonce.probe.Installer")
                .getMethod("install", String.class, Instrumentation.class, URL.class)
                .invoke(null, options, instrumentation, jar);
    }
}
