package dev.chargeonce.links;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.links.Server.Connection;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class TransparencyTest {
    enum Slowing {
        LATENCY("latency", Map.of("latency", 2L, "jitter", 2L)),
        BANDWIDTH("bandwidth", Map.of("rate", 50_000L)),
        SLICER("slicer", Map.of("average_size", 3000L, "size_variation", 2999L)),
        SLOW_CLOSE("slow_close", Map.of("delay", 1L));

        @SuppressWarnings("ImmutableEnumChecker") // Map.of is unmodifiable.
        private final Map<String, Long> attributes;

        private final String type;

        Slowing(String type, Map<String, Long> attributes) {
            this.type = type;
            this.attributes = attributes;
        }
    }

    @Property(tries = 30, seed = "1")
    void bothSidesSeeTheSameBytesHoweverTheyAreSplit(
            @ForAll @Size(max = 20) List<@IntRange(max = 200_000) Integer> requestSizes,
            @ForAll @Size(max = 20) List<@IntRange(max = 200_000) Integer> replySizes)
            throws IOException {
        exchange(requestSizes, replySizes, List.of());
    }

    @Property(tries = 30, seed = "2")
    void slowingToxicsThatComeAndGoChangeNoByte(
            @ForAll @Size(max = 20) List<@IntRange(max = 400_000) Integer> sizes,
            @ForAll @Size(min = 1, max = 3) List<Slowing> toxics)
            throws IOException {
        exchange(sizes, sizes, toxics);
    }

    private static void exchange(List<Integer> requestSizes, List<Integer> replySizes, List<Slowing> toxics)
            throws IOException {
        try (var server = new Server();
                var links = Links.embedded(Server.LOOPBACK)) {
            Link link = links.open("link", server.upstream(), Relay.PLAIN);
            Connection connection = server.connect(link.address());
            List<Healing> healings = toxics.stream()
                    .map(toxic -> links.faults().toxic("link", toxic.type, Direction.BOTH, toxic.attributes))
                    .toList();
            var random = new Random(1);
            byte[] request = send(connection.client(), requestSizes, random);
            byte[] reply = send(connection.server(), replySizes, random);
            // One toxic goes while the bytes flow, and the others stay to the end.
            healings.stream().findFirst().ifPresent(Healing::close);

            assertThat(connection.server().socket.getInputStream().readNBytes(request.length))
                    .isEqualTo(request);
            assertThat(connection.client().socket.getInputStream().readNBytes(reply.length))
                    .isEqualTo(reply);
            assertThat(link.bytesFromClients()).isEqualTo(request.length);
            connection.server().close();
            connection.client().expectClosed();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failed send shows as missing bytes.
    private static byte[] send(Peer peer, List<Integer> sizes, Random random) {
        var all = new ByteArrayOutputStream();
        List<byte[]> chunks = sizes.stream().map(byte[]::new).toList();
        chunks.forEach(random::nextBytes);
        chunks.forEach(all::writeBytes);
        peer.sendInBackground(chunks);
        return all.toByteArray();
    }
}
