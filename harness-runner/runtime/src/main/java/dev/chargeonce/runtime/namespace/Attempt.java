package dev.chargeonce.runtime.namespace;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.Optional;

/**
 * A try at an address, as one packet shows it.
 *
 * @param unanswered the packet is the kernel's word that nothing listens there; otherwise it opens a connection
 */
record Attempt(InetSocketAddress target, boolean udp, boolean unanswered) {
    static final int ICMP = 1;
    static final int TCP = 6;
    static final int ICMP_V6 = 58;
    static final int SYN = 0x02;
    static final int RST = 0x04;
    private static final int ACK = 0x10;
    private static final int UDP = 17;
    private static final int UNREACHABLE = 3;
    private static final int UNREACHABLE_V6 = 1;
    private static final int ICMP_HEADER_BYTES = 8;

    private record Header(int protocol, InetAddress from, InetAddress to, ByteBuffer payload) {
        static Header of(ByteBuffer packet) throws UnknownHostException {
            boolean v6 = (packet.get(0) & 0xf0) == 0x60;
            byte[] from = new byte[v6 ? 16 : 4];
            byte[] to = new byte[from.length];
            packet.get(v6 ? 8 : 12, from).get(v6 ? 24 : 16, to);
            return new Header(
                    packet.get(v6 ? 6 : 9) & 0xff,
                    InetAddress.getByAddress(from),
                    InetAddress.getByAddress(to),
                    after(v6 ? 40 : 4 * (packet.get(0) & 0xf), packet));
        }

        InetSocketAddress source() {
            return new InetSocketAddress(from, payload.getChar(0));
        }

        InetSocketAddress destination() {
            return new InetSocketAddress(to, payload.getChar(2));
        }
    }

    static Optional<Attempt> in(ByteBuffer packet) {
        try {
            Header header = Header.of(packet);
            return switch (header.protocol) {
                case TCP -> ofTcp(header);
                case ICMP -> ofIcmp(header, UNREACHABLE);
                case ICMP_V6 -> ofIcmp(header, UNREACHABLE_V6);
                default -> Optional.empty();
            };
        } catch (IndexOutOfBoundsException | UnknownHostException cutShort) {
            return Optional.empty();
        }
    }

    private static Optional<Attempt> ofTcp(Header header) {
        int flags = header.payload.get(13) & (SYN | RST | ACK);
        if (flags == SYN) {
            return Optional.of(new Attempt(header.destination(), false, false));
        }
        // Only the answer of a closed port has sequence number 0. The reset of an open connection has that one's own.
        return flags == (RST | ACK) && header.payload.getInt(4) == 0
                ? Optional.of(new Attempt(header.source(), false, true))
                : Optional.empty();
    }

    private static Optional<Attempt> ofIcmp(Header header, int unreachable) throws UnknownHostException {
        if (header.payload.get(0) != unreachable) {
            return Optional.empty();
        }
        Header quoted = Header.of(after(ICMP_HEADER_BYTES, header.payload));
        return quoted.protocol == UDP ? Optional.of(new Attempt(quoted.destination(), true, true)) : Optional.empty();
    }

    private static ByteBuffer after(int bytes, ByteBuffer all) {
        return all.slice(bytes, all.limit() - bytes);
    }
}
