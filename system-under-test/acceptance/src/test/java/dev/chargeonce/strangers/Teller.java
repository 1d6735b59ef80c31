package dev.chargeonce.strangers;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * A system unlike the shop: orders are records, and money is only rows. It uses the new consumer protocol and a
 * transactional, compressing producer, dies of any error, and posts transfers only when its nightly job is run.
 */
public final class Teller {
    private Teller() {}

    public static void main(String[] arguments) {
        try {
            serveTheJob();
            consume();
        } catch (IOException | SQLException | RuntimeException e) {
            e.printStackTrace();
            System.exit(1);
        }
    }

    private static void serveTheJob() throws IOException {
        HttpServer server = HttpServer.create(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(System.getenv("PORT"))), 0);
        server.createContext("/post", exchange -> {
            try (exchange;
                    Connection database = connect();
                    var update = database.createStatement()) {
                update.execute("update transfers set status = 'POSTED' where status = 'TAKEN'");
                exchange.sendResponseHeaders(204, -1);
            } catch (SQLException e) {
                throw new IOException(e);
            }
        });
        server.start();
    }

    private static void consume() throws SQLException {
        String broker = System.getenv("BROKER");
        var producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", broker, "transactional.id", "teller", "compression.type", "lz4"),
                new StringSerializer(),
                new StringSerializer());
        var consumer = new KafkaConsumer<>(
                Map.of(
                        "bootstrap.servers",
                        broker,
                        "group.id",
                        "teller",
                        "group.protocol",
                        "consumer",
                        "enable.auto.commit",
                        false),
                new StringDeserializer(),
                new StringDeserializer());
        producer.initTransactions();
        consumer.subscribe(List.of("transfers"));
        try (Connection database = connect();
                var insert = database.prepareStatement(
                        "insert into transfers (reference, amount) values (?, ?) on conflict do nothing")) {
            while (!Thread.interrupted()) {
                for (ConsumerRecord<String, String> order : consumer.poll(Duration.ofMillis(50))) {
                    insert.setLong(1, Long.parseLong(order.key()));
                    insert.setInt(2, Integer.parseInt(order.value()));
                    insert.execute();
                    producer.beginTransaction();
                    var unused = producer.send(new ProducerRecord<>("receipts", order.key(), "taken"));
                    producer.sendOffsetsToTransaction(
                            Map.of(
                                    new TopicPartition(order.topic(), order.partition()),
                                    new OffsetAndMetadata(order.offset() + 1)),
                            consumer.groupMetadata());
                    producer.commitTransaction();
                }
            }
        }
    }

    private static Connection connect() throws SQLException {
        return DriverManager.getConnection(System.getenv("DATABASE"));
    }
}
