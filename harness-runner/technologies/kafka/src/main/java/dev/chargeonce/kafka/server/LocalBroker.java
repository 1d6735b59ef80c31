package dev.chargeonce.kafka.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chargeonce.runtime.cache.Cache;
import dev.chargeonce.runtime.host.LocalHost;
import dev.chargeonce.runtime.jvm.JavaProgram;
import dev.chargeonce.runtime.jvm.ServiceJars;
import dev.chargeonce.runtime.node.Incarnation;
import dev.chargeonce.runtime.node.Launcher;
import dev.chargeonce.runtime.node.Ports;
import dev.chargeonce.runtime.process.Command;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.file.PathUtils;

/** Kafka as one JVM that is both broker and controller, from jars that this module carries as resources. */
final class LocalBroker implements Launcher {
    private static final String CLUSTER_ID = "Y2hhcmdlb25jZS1rYWZrYQ";
    private static final List<String> LOGGING = List.of(
            "-Dlog4j.provider=org.apache.logging.log4j.simple.internal.SimpleProvider",
            "-Dorg.slf4j.simpleLogger.showDateTime=true",
            "-Dorg.slf4j.simpleLogger.dateTimeFormat=yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
            "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
            "-Dorg.slf4j.simpleLogger.log.kafka.server.KafkaRaftServer=info",
            "-Dorg.slf4j.simpleLogger.log.org.apache.kafka.coordinator.group.GroupMetadataManager=info");

    private final LocalHost host;
    private final String name;
    private final InetSocketAddress address;
    private final InetSocketAddress controller;
    private final Path home;
    private final Map<String, String> settings;

    LocalBroker(LocalHost host, String name, Map<String, String> settings) {
        this.host = host;
        this.name = name;
        this.address = host.ports().reserve();
        this.controller = host.ports().reserve();
        this.home = host.folderOf(name);
        this.settings = settings;
    }

    @Override
    public Incarnation launch(Path log) throws IOException {
        List<Path> jars = jars(host.probes().of(name).isWanted());
        Path data = Files.createDirectories(home).resolve("data");
        if (!Files.exists(data)) {
            Path formatted =
                    host.cache().entry(Cache.name("kafka-data", jarNames()), folder -> format(jars(false), folder));
            PathUtils.copyDirectory(formatted.resolve("data"), data);
        }
        JavaProgram broker =
                new JavaProgram(jars, List.of(), LOGGING, "kafka.Kafka").withOptions(host.probeOptions(name, true));
        return host.jvm().launch(broker, new Command(List.of(settingsFile(settings, data)), home), address, log);
    }

    @Override
    public boolean giveUpProbe() {
        return host.probes().of(name).giveUpIfItNeverConnected();
    }

    private static List<String> jarNames() throws IOException {
        return List.of(
                IOUtils.toString(resource("broker-jars/classpath"), UTF_8).split(":", -1));
    }

    private List<Path> jars(boolean patched) throws IOException {
        List<String> names = jarNames();
        return ServiceJars.cached(host.cache(), "kafka", names, patched, folder -> {
            for (String jar : names) {
                ServiceJars.add(folder, jar, resource(jar).openStream());
            }
        });
    }

    /** With a fixed list of voters, a formatted folder holds no port, so every run can copy the same one. */
    private void format(List<Path> jars, Path folder) throws IOException {
        JavaProgram tool = new JavaProgram(jars, List.of(), LOGGING, "kafka.tools.StorageTool");
        String file = settingsFile(BrokerSettings.defaults(), folder.resolve("data"));
        Command invocation = new Command(List.of("format", "-t", CLUSTER_ID, "-c", file), folder);
        host.children().run("Formatting Kafka's storage", host.jvm().command(tool, List.of(), invocation));
    }

    private String settingsFile(Map<String, String> chosen, Path logFolder) throws IOException {
        String clients = Ports.LOOPBACK + ":" + address.getPort();
        String voters = Ports.LOOPBACK + ":" + controller.getPort();
        Properties all = new Properties();
        all.putAll(chosen);
        all.setProperty("process.roles", "broker,controller");
        all.setProperty("node.id", "1");
        all.setProperty("listeners", "PLAINTEXT://" + clients + ",CONTROLLER://" + voters);
        all.setProperty("controller.listener.names", "CONTROLLER");
        all.setProperty("controller.quorum.voters", "1@" + voters);
        all.setProperty("log.dirs", logFolder.toString());
        Path file = home.resolve("server.properties");
        try (OutputStream out = Files.newOutputStream(file)) {
            all.store(out, null);
        }
        return file.toString();
    }

    private static URL resource(String name) throws IOException {
        return IOUtils.resourceToURL("dev/chargeonce/kafka/server/" + name, LocalBroker.class.getClassLoader());
    }
}
