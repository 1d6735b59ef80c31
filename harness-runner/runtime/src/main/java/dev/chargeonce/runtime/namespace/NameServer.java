package dev.chargeonce.runtime.namespace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * Answers every name with a made-up address of its own, so that no query leaves, and a later connection to that address
 * can be told by name. The addresses are from 198.18.0.0/15, which is set aside for tests.
 */
final class NameServer {
    private static final int FIRST_ADDRESS = 0xc612_0001;
    private static final int HEADER_BYTES = 12;
    private static final int TYPE_A = 1;
    private static final short ANSWER_WITH_RECURSION = (short) 0x8180;
    private static final short POINTER_TO_QUESTION = (short) 0xc00c;
    private static final int INTERNET = 1;
    private static final int LIFE_SECONDS = 3600;

    private final Map<String, InetAddress> addresses = new HashMap<>();
    private final Map<InetAddress, String> names = new HashMap<>();

    synchronized InetAddress addressOf(String name) throws UnknownHostException {
        InetAddress address = addresses.get(name);
        if (address == null) {
            address = InetAddress.getByAddress(ByteBuffer.allocate(4)
                    .putInt(FIRST_ADDRESS + addresses.size())
                    .array());
            addresses.put(name, address);
            names.put(address, name);
        }
        return address;
    }

    synchronized Optional<String> nameOf(InetAddress address) {
        return Optional.ofNullable(names.get(address));
    }

    /** Returns only by failing. */
    void serve(DatagramSocket socket) throws IOException {
        while (true) {
            DatagramPacket query = new DatagramPacket(new byte[512], 512);
            socket.receive(query);
            Optional<byte[]> answer = answer(Arrays.copyOf(query.getData(), query.getLength()));
            if (answer.isPresent()) {
                socket.send(new DatagramPacket(answer.get(), answer.get().length, query.getSocketAddress()));
            }
        }
    }

    /** A question for anything but an IPv4 address gets an answer with no records. */
    private Optional<byte[]> answer(byte[] bytes) throws UnknownHostException {
        ByteBuffer query = ByteBuffer.wrap(bytes);
        StringJoiner name = new StringJoiner(".");
        int at = HEADER_BYTES;
        while (at < query.limit() && query.get(at) > 0 && at + query.get(at) < query.limit()) {
            name.add(new String(bytes, at + 1, query.get(at), ISO_8859_1));
            at += 1 + query.get(at);
        }
        int end = at + 5;
        if (end > query.limit() || query.get(at) != 0) {
            return Optional.empty();
        }
        boolean ofAddress = query.getShort(at + 1) == TYPE_A;
        ByteBuffer answer = ByteBuffer.allocate(end + 16)
                .putShort(query.getShort(0))
                .putShort(ANSWER_WITH_RECURSION)
                .putShort((short) 1)
                .putShort((short) (ofAddress ? 1 : 0))
                .putInt(0)
                .put(bytes, HEADER_BYTES, end - HEADER_BYTES);
        if (ofAddress) {
            // The name may go into a line for the harness, and into a report.
            String plain = name.toString().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9._-]", "?");
            answer.putShort(POINTER_TO_QUESTION)
                    .putShort((short) TYPE_A)
                    .putShort((short) INTERNET)
                    .putInt(LIFE_SECONDS)
                    .putShort((short) 4)
                    .put(addressOf(plain).getAddress());
        }
        return Optional.of(Arrays.copyOf(answer.array(), answer.position()));
    }
}
