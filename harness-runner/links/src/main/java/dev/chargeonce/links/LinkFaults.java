package dev.chargeonce.links;

import eu.rekawek.toxiproxy.Proxy;
import eu.rekawek.toxiproxy.model.Toxic;
import eu.rekawek.toxiproxy.model.ToxicDirection;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Breaks links through toxiproxy-java, whichever server runs the toxics. A fault is in force when its method returns, and
 * several may be on one link at once.
 */
public final class LinkFaults {
    // Longer than any run, yet far from overflowing the nanoseconds in which Toxiproxy counts.
    private static final long HOLD_MILLIS = Duration.ofDays(365).toMillis();

    private final ControlClient client;
    private final Map<String, String> proxyNames = new TreeMap<>();
    private final Map<String, Integer> cuts = new HashMap<>();
    private long toxicsAdded;
    private boolean retired;

    LinkFaults(ControlClient client) {
        this.client = client;
    }

    /**
     * Silences a link.
     *
     * @param holdBytes whether the bytes arrive on healing. If not, they are lost, and healing closes the connections
     */
    public Healing partition(String link, Direction direction, boolean holdBytes) {
        return holdBytes
                ? toxic(link, "latency", direction, Map.of("latency", HOLD_MILLIS))
                : toxic(link, "timeout", direction, Map.of("timeout", 0L));
    }

    /** Closes a link's connections and admits no new ones, until the last of its cuts is healed. */
    public synchronized Healing cut(String link) {
        setEnabled(link, false);
        cuts.merge(link, 1, Integer::sum);
        return once(() -> {
            if (cuts.getOrDefault(link, 0) == 1) {
                setEnabled(link, true);
            }
            cuts.merge(link, -1, Integer::sum);
        });
    }

    /** Adds one of Toxiproxy's toxics, by the names of its API. An attribute that is left out is 0. */
    public synchronized Healing toxic(String link, String type, Direction direction, Map<String, Long> attributes) {
        String proxyName = proxyName(link);
        ToxicOrder order = ToxicOrder.of(type, attributes);
        List<Toxic> added = new CopyOnWriteArrayList<>();
        Healing healing = once(() -> remove(link, added));
        try {
            for (ToxicDirection stream : streams(direction)) {
                String name = "chargeonce-" + ++toxicsAdded + "-" + type;
                client.call("add " + type + " to " + link, toxiproxy -> {
                    order.place(toxiproxy.getProxy(proxyName).toxics(), name, stream, added::add);
                    return added;
                });
            }
            return healing;
        } catch (LinkException e) {
            // Half a fault must not stay behind with nobody to heal it.
            try (healing) {
                throw e;
            }
        }
    }

    synchronized void register(String link, String proxyName) {
        proxyNames.put(link, proxyName);
    }

    /** Closing the links ends every fault, which leaves nothing for a later healing to do. */
    synchronized void retire() {
        retired = true;
    }

    private void remove(String link, List<Toxic> toxics) {
        for (Toxic toxic : toxics) {
            client.call("heal " + link, toxiproxy -> {
                ControlClient.deleteIfPresent(toxic::remove);
                return toxic;
            });
        }
    }

    private void setEnabled(String link, boolean enabled) {
        String proxyName = proxyName(link);
        client.call((enabled ? "heal " : "cut ") + link, toxiproxy -> {
            Proxy proxy = toxiproxy.getProxy(proxyName);
            if (enabled) {
                proxy.enable();
            } else {
                proxy.disable();
            }
            return proxy;
        });
    }

    private String proxyName(String link) {
        String proxyName = proxyNames.get(link);
        if (proxyName == null) {
            throw new LinkException("There is no link named " + link + ". The links are " + proxyNames.keySet());
        }
        return proxyName;
    }

    /** A healing that failed can be tried again. */
    private Healing once(Runnable heal) {
        var healed = new AtomicBoolean();
        return () -> {
            synchronized (this) {
                if (!retired && !healed.get()) {
                    heal.run();
                    healed.set(true);
                }
            }
        };
    }

    private static List<ToxicDirection> streams(Direction direction) {
        return switch (direction) {
            case UPSTREAM -> List.of(ToxicDirection.UPSTREAM);
            case DOWNSTREAM -> List.of(ToxicDirection.DOWNSTREAM);
            case BOTH -> List.of(ToxicDirection.UPSTREAM, ToxicDirection.DOWNSTREAM);
        };
    }
}
