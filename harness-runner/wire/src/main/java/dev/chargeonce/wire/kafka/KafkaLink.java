package dev.chargeonce.wire.kafka;

import dev.chargeonce.wire.Interceptor;
import io.netty.channel.Channel;
import java.net.InetSocketAddress;
import java.util.function.Supplier;

/**
 * What the connections of one Kafka link share.
 *
 * @param advertised the link's address, as its clients reach it
 * @param findsSteps false for the harness's own clients, whose link only keeps them from following the broker's address
 */
public record KafkaLink(
        Cluster cluster,
        Members members,
        Supplier<InetSocketAddress> advertised,
        Interceptor interceptor,
        boolean findsSteps) {

    public void join(Channel client, Channel server) {
        new KafkaSession(client, server, this).start();
    }
}
