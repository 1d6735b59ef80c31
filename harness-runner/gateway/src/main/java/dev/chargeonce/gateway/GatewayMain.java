package dev.chargeonce.gateway;

import java.net.InetSocketAddress;

/** Runs the gateway by itself and prints its ledger, for trying a system by hand. */
public final class GatewayMain implements GatewayListener {
    private GatewayMain() {}

    public static void main(String[] args) {
        try {
            if (args.length != 3 || !args[2].matches("\\d{1,5}")) {
                throw new IllegalArgumentException("Usage: GatewayMain DIALECT BIND_HOST PORT");
            }
            var bind = new InetSocketAddress(args[1], Integer.parseInt(args[2]));
            if (bind.isUnresolved()) {
                throw new IllegalArgumentException("Unknown host " + args[1]);
            }
            var gateway = Gateway.start(new GatewaySettings(args[0], null, ""), new GatewayMain(), bind);
            System.out.println(args[0] + " gateway listens on " + args[1] + ":"
                    + gateway.address().getPort());
        } catch (IllegalArgumentException badInput) {
            System.err.println(badInput.getMessage());
            System.exit(2);
        }
    }

    @Override
    public void moved(LedgerEntry entry) {
        System.out.println("moved    " + describe(entry));
    }

    @Override
    public void stopped(LedgerEntry attempt, String reason) {
        System.out.println("stopped  " + describe(attempt) + ": " + reason);
    }

    @Override
    public void declined(LedgerEntry attempt) {
        System.out.println("declined " + describe(attempt));
    }

    @Override
    public void unknownRoute(String method, String path) {
        System.out.println("unknown  " + method + " " + path);
    }

    @Override
    public void missingPlace(OwnRoute route, String field, String place) {
        System.out.println("missing  " + place + " in " + route.method() + " " + route.path());
    }

    private static String describe(LedgerEntry entry) {
        return entry.kind() + " " + entry.amount() + " " + entry.id()
                + (entry.parentId() == null ? "" : " of " + entry.parentId())
                + (entry.idempotencyKey() == null ? "" : " under key " + entry.idempotencyKey());
    }
}
