package dev.chargeonce.probe.boot;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Answers every name with a made-up address of its own, so that no query leaves, and a later connection to that address
 * can be told by name. The addresses are from 198.18.0.0/15, which is set aside for tests.
 */
public final class Names {
    private static final int FIRST_ADDRESS = 0xc612_0001;
    private static final byte[] LOOPBACK = {127, 0, 0, 1};

    private static final Set<String> OF_THE_SYSTEM = ConcurrentHashMap.newKeySet();
    private static final Map<String, InetAddress> ADDRESSES = new HashMap<>();
    private static final Map<InetAddress, String> NAMES = new ConcurrentHashMap<>();

    private static volatile boolean closed;
    private static volatile boolean inContainer;
    private static volatile String machine = "localhost";

    private Names() {}

    static void close(boolean container) {
        inContainer = container;
        closed = true;
    }

    /** For the wire's name in a container's network, which the engine answers. */
    static void leaveToTheSystem(String name) {
        OF_THE_SYSTEM.add(name);
    }

    public static void machineIsCalled(String name) {
        machine = name;
    }

    /** Returns nothing if the JDK is to look the name up. */
    public static InetAddress @Nullable [] lookUp(String host) throws UnknownHostException {
        // A container has its own name in its hosts file, with the only address on which it can be reached.
        if (!closed || OF_THE_SYSTEM.contains(host) || (inContainer && host.equals(machine))) {
            return null;
        }
        String name = host.toLowerCase(Locale.ROOT);
        name = name.endsWith(".") ? name.substring(0, name.length() - 1) : name;
        boolean own = name.equals("localhost") || name.equalsIgnoreCase(machine);
        return new InetAddress[] {
            InetAddress.getByAddress(host, own ? LOOPBACK : addressOf(name).getAddress())
        };
    }

    /** Returns nothing if the JDK is to look the address up. */
    public static @Nullable String lookUp(InetAddress address) {
        if (!closed) {
            return null;
        }
        return NAMES.getOrDefault(address, address.isLoopbackAddress() ? "localhost" : address.getHostAddress());
    }

    /** Netty sends DNS queries of its own, but only for a name that it does not find in the hosts file. */
    public static @Nullable List<InetAddress> allInHostsFile(@Nullable List<InetAddress> found, String host)
            throws UnknownHostException {
        InetAddress[] answer = lookUp(host);
        if (answer == null) {
            return closed ? new ArrayList<>(List.of(InetAddress.getAllByName(host))) : found;
        }
        return new ArrayList<>(List.of(answer));
    }

    public static @Nullable InetAddress firstInHostsFile(@Nullable InetAddress found, String host)
            throws UnknownHostException {
        List<InetAddress> all = allInHostsFile(null, host);
        return all == null ? found : all.get(0);
    }

    static @Nullable String madeUpFor(InetAddress address) {
        return NAMES.get(address);
    }

    private static synchronized InetAddress addressOf(String name) throws UnknownHostException {
        InetAddress address = ADDRESSES.get(name);
        if (address == null) {
            address = InetAddress.getByAddress(ByteBuffer.allocate(4)
                    .putInt(FIRST_ADDRESS + ADDRESSES.size())
                    .array());
            ADDRESSES.put(name, address);
            NAMES.put(address, name);
        }
        return address;
    }
}
