package dev.chargeonce.stack;

import static dev.chargeonce.stack.Samples.PATIENCE;
import static dev.chargeonce.stack.Samples.get;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** What every runtime must do. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class StackContract {
    private static final Duration A_WHILE = Duration.ofMillis(600);

    final List<Node> exitedUnasked = new CopyOnWriteArrayList<>();
    Path folder;
    Path jar;
    Stack stack;
    Node postgres;
    Node broker;
    Node sample;

    abstract Stack open(StackSettings settings);

    @BeforeAll
    void startTheStack(@TempDir Path temporary) throws IOException {
        folder = Files.createDirectory(temporary.resolve("with spaces"));
        jar = Samples.plainJar(folder);
        stack = open(new StackSettings(folder.resolve("logs"), exitedUnasked::add));
        postgres = stack.postgres(Samples.POSTGRES);
        broker = stack.broker(new BrokerSpec(null));
        sample = service("sample", Map.of("dotted.name", "a \"b\" $c"));
        Samples.startTogether(postgres, broker, sample);
    }

    @AfterAll
    void closeTheStack() {
        stack.close();
        stack.close();
        assertThat(List.of(postgres, broker, sample)).noneMatch(Node::running).noneMatch(exitedUnasked::contains);
        assertThatThrownBy(sample::start).hasMessage("The stack is closed");
    }

    Node service(String name, Map<String, String> environment) {
        return stack.service(Samples.service(stack, name, jar, List.of(), environment));
    }

    @Test
    void postgresIsSetUpForLogicalDecodingAndManyClients() throws SQLException {
        assertThat(query("select current_setting('server_encoding') || ' ' || current_setting('max_connections')"))
                .containsExactly("UTF8 300");
        assertThat(query("select slot_name from pg_create_logical_replication_slot('slot', 'pgoutput', true)"))
                .containsExactly("slot");
    }

    @Test
    void postgresLetsNobodyInWithoutThePasswordOfItsRun() {
        assertThatThrownBy(() -> Samples.connect(postgres, PostgresSpec.USER))
                .hasMessageContaining("password authentication failed");
    }

    @Test
    void aKilledPostgresKeepsWhatWasCommittedAndNothingElse() throws SQLException {
        try (Connection connection = Samples.connect(postgres);
                Statement statement = connection.createStatement()) {
            statement.execute("create table notes as select 'committed' as note");
            connection.setAutoCommit(false);
            statement.execute("insert into notes values ('open')");
            postgres.kill();
            assertThatThrownBy(connection::commit).isInstanceOf(SQLException.class);
        }
        postgres.start();
        assertThat(query("select note from notes")).containsExactly("committed");
    }

    @Test
    void aPausedPostgresFreezesItsBackendsToo() throws SQLException {
        try (Connection connection = Samples.connect(postgres)) {
            postgres.pause();
            try {
                assertThat(connection.isValid(1)).isFalse();
            } finally {
                postgres.resume();
            }
        }
        assertThat(query("select 1")).containsExactly("1");
    }

    @Test
    void aKilledBrokerKeepsATransactionForBothConsumerProtocols() {
        Map<String, Object> settings = Map.of(
                "bootstrap.servers", Samples.authority(broker), "transactional.id", "t", "compression.type", "zstd");
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            producer.initTransactions();
            producer.beginTransaction();
            var sent = producer.send(new ProducerRecord<>("orders", "key", "paid"));
            producer.commitTransaction();
            assertThat(sent).succeedsWithin(PATIENCE);
            assertThat(producer.partitionsFor("orders")).hasSize(6);
        }
        // Read before the kill: a lone broker that dies between a commit's reply and its marker can lose the marker.
        assertThat(consume("classic")).containsExactly("paid");
        broker.kill();
        broker.start();
        assertThat(consume("consumer")).containsExactly("paid");
    }

    @Test
    void aKilledServiceRestartsAsANewProcessWithTheSameLog() throws IOException {
        Node node = service("restarted", Map.of());
        node.start();
        String firstLife = get(node, "/");
        node.kill();
        assertThat(node.running()).isFalse();
        node.kill();
        node.start();
        assertThat(get(node, "/")).isNotEqualTo(firstLife);
        assertThat(Files.readAllLines(folder.resolve("logs/restarted.log")))
                .filteredOn("sample starting"::equals)
                .hasSize(2);
        assertThat(exitedUnasked).doesNotContain(node);
    }

    @Test
    void aPausedServiceAnswersOnlyOnceResumedAndCanBeKilled() {
        String life = get(sample, "/");
        sample.pause();
        CompletableFuture<String> answer = Samples.ask(sample, "/");
        await().during(A_WHILE).atMost(PATIENCE).until(() -> !answer.isDone());
        assertThat(sample.running()).isTrue();
        sample.resume();
        assertThat(answer).succeedsWithin(PATIENCE).isEqualTo(life);

        sample.pause();
        sample.kill();
        sample.resume();
        sample.start();
        assertThat(get(sample, "/")).isNotEqualTo(life);
    }

    @Test
    void aServiceThatExitsByItselfIsReportedAndCanRestart() {
        Node node = service("quitter", Map.of());
        node.start();
        assertThat(Samples.ask(node, "/exit")).failsWithin(PATIENCE);
        await().atMost(PATIENCE).until(() -> exitedUnasked.contains(node));
        assertThat(node.running()).isFalse();
        node.start();
        assertThat(get(node, "/")).isNotEmpty();
    }

    @Test
    void aServiceThatCannotStartFailsWithItsLog() {
        Node node = service("broken", Map.of("FAIL", "no such table"));
        assertThatThrownBy(node::start)
                .isInstanceOf(StackException.class)
                .hasMessageContainingAll("broken exited with status 1", "no such table");
        assertThat(node.running()).isFalse();
    }

    @Test
    void aServiceGetsItsOwnEnvironmentAndNotTheUsers() {
        assertThat(System.getenv("ONLY_IN_THE_HARNESS")).isNotNull();
        assertThat(get(sample, "/env?ONLY_IN_THE_HARNESS")).isEqualTo("null");
        assertThat(get(sample, "/env?dotted.name")).isEqualTo("a \"b\" $c");
    }

    @Test
    void aServiceReachesTheWire() throws IOException {
        try (ServerSocket wire = new ServerSocket(0, 1, stack.wireAddress())) {
            InetSocketAddress seen = stack.seenByServices(wire.getLocalPort());
            assertThat(get(sample, "/dial?" + seen.getHostString() + ":" + seen.getPort()))
                    .isEqualTo("connected");
            wire.setSoTimeout((int) PATIENCE.toMillis());
            wire.accept().close();
        }
        assertThat(stack.wireAddress().isAnyLocalAddress()).isFalse();
    }

    @Test
    void jarsRunWithTheirLibrariesAndThenTheExtraClasspath() throws IOException {
        List<Path> extras = List.of(Samples.resourceJar(folder, "extra"));
        Node boot = stack.service(Samples.service(stack, "boot", Samples.bootJar(folder), extras, Map.of()));
        boot.start();
        assertThat(get(boot, "/resource?origin")).isEqualTo("application");
        assertThat(get(boot, "/resource?library")).isEqualTo("library");
        assertThat(get(boot, "/resource?extra")).isEqualTo("extra");
        assertThat(get(sample, "/resource?library")).isEqualTo("library");
    }

    @Test
    void restartsComeToUseAClassDataArchive() {
        await().atMost(PATIENCE).pollInSameThread().until(() -> {
            sample.kill();
            sample.start();
            return get(sample, "/options").contains("-XX:SharedArchiveFile=");
        });
        // A JVM that rejects its archive shares no classes at all.
        assertThat(get(sample, "/sharing")).isEqualTo("true");
    }

    @Test
    void aJvmThatCrashesWithItsArchiveStartsAgainWithoutIt() throws IOException {
        // The archive is given up for good, so this jar must be like no other.
        Path own = Samples.plainJar(Files.createDirectory(folder.resolve("crashing")));
        Samples.resourceJar(
                own.resolveSibling("lib"), "library", UUID.randomUUID().toString());
        Node node = stack.service(
                Samples.service(stack, "crashing", own, List.of(), Map.of("CRASH_IF", "SharedArchiveFile")));

        await().atMost(PATIENCE).pollInSameThread().until(() -> {
            node.kill();
            node.start();
            return Files.readString(folder.resolve("logs/crashing.log")).contains("SIGSEGV");
        });

        assertThat(get(node, "/options")).doesNotContain("SharedArchiveFile");
        assertThat(exitedUnasked).doesNotContain(node);
        node.kill();
    }

    @Test
    void badSpecsAreNamed() throws IOException {
        Path notes = Files.writeString(folder.resolve("notes.jar"), "text");
        Map<Path, String> causes = Map.of(
                folder.resolve("absent.jar"),
                "absent.jar does not exist",
                notes,
                "notes.jar is not a readable jar",
                Samples.resourceJar(folder, "inert"),
                "names no Main-Class");
        causes.forEach((file, cause) -> {
            Node node = stack.service(Samples.service(stack, file.getFileName().toString(), file, List.of(), Map.of()));
            assertThatThrownBy(node::start).isInstanceOf(StackException.class).hasMessageContaining(cause);
        });
        assertThatThrownBy(() -> service("../escape", Map.of())).hasMessageContaining("cannot name a node");
        assertThatThrownBy(() -> service("sample", Map.of())).hasMessageContaining("already has a node");
    }

    private List<String> query(String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Connection connection = Samples.connect(postgres);
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values;
    }

    private List<String> consume(String protocol) {
        Map<String, Object> settings = Map.of(
                "bootstrap.servers",
                Samples.authority(broker),
                "group.id",
                protocol,
                "group.protocol",
                protocol,
                "isolation.level",
                "read_committed",
                "auto.offset.reset",
                "earliest");
        List<String> values = new ArrayList<>();
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of("orders"));
            await().atMost(PATIENCE).pollInSameThread().until(() -> {
                consumer.poll(Duration.ofMillis(100)).forEach(record -> values.add(record.value()));
                return !values.isEmpty();
            });
        }
        return values;
    }
}
