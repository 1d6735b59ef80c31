package dev.chargeonce.links;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What the control API can see: the harness's links, and the proxies that users make. */
final class Proxies {
    record Request(
            @Nullable String name,
            @Nullable String listen,
            @Nullable String upstream,
            @Nullable Boolean enabled) {}

    /** @param userUpstream null for a link of the harness, which finds its server anew for each connection */
    record Entry(Port port, @Nullable String userUpstream) {
        String upstream() {
            return userUpstream != null
                    ? userUpstream
                    : port.lastServer().map(NetUtil::toSocketAddressString).orElse("unresolved:0");
        }

        ProxyToxics toxics() {
            return new ProxyToxics(port);
        }
    }

    private final Map<String, Entry> entries = new TreeMap<>();
    private final Loop loop;
    private final InetAddress bindAddress;
    private final long seed;

    Proxies(Loop loop, InetAddress bindAddress, long seed) {
        this.loop = loop;
        this.bindAddress = bindAddress;
        this.seed = seed;
    }

    synchronized Link openLink(String name, Upstream upstream, Relay relay) {
        if (entries.containsKey(name)) {
            throw new LinkException("The control API already has a proxy named " + name);
        }
        var port = new Port(name, new InetSocketAddress(bindAddress, 0), upstream, relay, loop, seed);
        port.setEnabled(true);
        entries.put(name, new Entry(port, null));
        return port;
    }

    synchronized List<Entry> all() {
        return List.copyOf(entries.values());
    }

    synchronized Entry get(String name) {
        Entry entry = entries.get(name);
        if (entry == null) {
            throw new ApiError(404, "proxy not found");
        }
        return entry;
    }

    synchronized Entry create(Request request) {
        String name = required(request.name(), "name");
        String upstream = required(request.upstream(), "upstream");
        if (entries.containsKey(name)) {
            throw new ApiError(409, "proxy already exists");
        }
        var port = new Port(name, listenAddress(request.listen()), lookUp(upstream), Relay.PLAIN, loop, seed);
        port.setEnabled(Objects.requireNonNullElse(request.enabled(), true));
        var entry = new Entry(port, upstream);
        entries.put(name, entry);
        return entry;
    }

    synchronized Entry update(String name, Request request) {
        Entry entry = get(name);
        Port port = entry.port();
        boolean enabled = Objects.requireNonNullElse(request.enabled(), port.enabled());
        InetSocketAddress listen = request.listen() == null ? port.address() : listenAddress(request.listen());
        String upstream = Objects.requireNonNullElse(request.upstream(), entry.upstream());
        if (moves(entry, request)) {
            refuseForLink(entry, "re-pointed");
            port.move(listen, lookUp(upstream));
            entries.put(name, new Entry(port, upstream));
        }
        port.setEnabled(enabled);
        return get(name);
    }

    /** Creates each proxy, replaces one whose addresses differ, and leaves alone one whose addresses are the same. */
    synchronized List<Entry> populate(List<@Nullable Request> requests) {
        var checked = new LinkedHashMap<String, Request>();
        for (int index = 0; index < requests.size(); index++) {
            Request request = Objects.requireNonNullElse(requests.get(index), new Request(null, null, null, null));
            String name = required(request.name(), "name at proxy " + (index + 1));
            HostAndPort.parse(required(request.upstream(), "upstream at proxy " + (index + 1)));
            listenAddress(request.listen());
            if (entries.containsKey(name) && moves(get(name), request)) {
                refuseForLink(get(name), "replaced");
            }
            checked.put(name, request);
        }
        checked.forEach((name, request) -> {
            if (entries.containsKey(name) && moves(get(name), request)) {
                delete(name);
            }
            if (!entries.containsKey(name)) {
                create(request);
            }
        });
        return checked.keySet().stream().map(this::get).toList();
    }

    synchronized void delete(String name) {
        Entry entry = get(name);
        refuseForLink(entry, "deleted");
        entry.port().setEnabled(false);
        entries.remove(name);
    }

    synchronized void reset() {
        for (Entry entry : entries.values()) {
            entry.port().setToxics(List.of());
            entry.port().setEnabled(true);
        }
    }

    private boolean moves(Entry entry, Request request) {
        return (request.listen() != null
                        && !listenAddress(request.listen()).equals(entry.port().address()))
                || (request.upstream() != null && !request.upstream().equals(entry.upstream()));
    }

    private InetSocketAddress listenAddress(@Nullable String listen) {
        if (listen == null || listen.isEmpty()) {
            return new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        }
        InetSocketAddress address = HostAndPort.resolve(HostAndPort.parse(listen));
        if (address.isUnresolved()
                || !(address.getAddress().isLoopbackAddress()
                        || address.getAddress().equals(bindAddress))) {
            throw new ApiError(
                    400,
                    "cannot listen on " + listen + ": only loopback and the bind address ("
                            + bindAddress.getHostAddress() + ") are allowed");
        }
        return address;
    }

    private static Upstream lookUp(String upstream) {
        InetSocketAddress address = HostAndPort.parse(upstream);
        return () -> CompletableFuture.supplyAsync(() -> HostAndPort.resolve(address));
    }

    private static void refuseForLink(Entry entry, String verb) {
        if (entry.userUpstream() == null) {
            throw new ApiError(
                    409,
                    entry.port().name() + " is a link of the harness and cannot be " + verb
                            + "; disable it or add toxics instead");
        }
    }

    private static String required(@Nullable String value, String field) {
        if (value == null || value.isEmpty()) {
            throw new ApiError(400, "missing required field: " + field);
        }
        return value;
    }
}
