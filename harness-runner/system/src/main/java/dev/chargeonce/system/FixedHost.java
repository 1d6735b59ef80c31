package dev.chargeonce.system;

import dev.chargeonce.input.Fields;
import dev.chargeonce.input.Value;
import dev.chargeonce.runtime.stack.NetworkRules;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An address that is fixed in a service's code or settings, and what it leads to.
 *
 * @param port missing for the target's usual ones
 * @param target the name of the gateway, a stub, a service, a dependency or a server
 */
public record FixedHost(String host, @Nullable Integer port, String target) {
    private static final String LABEL = "[a-z0-9_]([a-z0-9_-]{0,61}[a-z0-9])?";
    private static final String OCTET = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
    private static final Pattern ADDRESS =
            Pattern.compile("(?<host>" + LABEL + "(\\." + LABEL + ")*)(:(?<port>[1-9]\\d{0,4}))?");
    private static final Pattern IP = Pattern.compile(OCTET + "(\\." + OCTET + "){3}");
    private static final int LAST_PORT = 65_535;

    private static final Map<String, String> OF_DIALECTS =
            Map.of("stripe", "api.stripe.com", "toss", "api.tosspayments.com", "portone", "api.portone.io");

    /** Those of the file come first, and so win over the dialect's own. */
    static List<FixedHost> read(Fields top, List<String> targets, @Nullable String dialect) {
        List<FixedHost> hosts = new ArrayList<>();
        top.mapping("hosts", (address, target) -> {
            FixedHost host = read(address, target, targets);
            if (hosts.stream()
                    .anyMatch(other -> other.host.equals(host.host) && Objects.equals(other.port, host.port))) {
                throw target.error("'" + address + "' is mapped twice");
            }
            return hosts.add(host);
        });
        // A host with a port wins over the same with none.
        hosts.sort(Comparator.comparing(host -> host.port == null));
        Optional.ofNullable(dialect)
                .map(OF_DIALECTS::get)
                .ifPresent(host -> hosts.add(new FixedHost(host, null, Address.GATEWAY)));
        return List.copyOf(hosts);
    }

    private static FixedHost read(String address, Value target, List<String> targets) {
        Matcher parts = ADDRESS.matcher(address.toLowerCase(Locale.ROOT));
        String host = parts.matches() ? parts.group("host") : "";
        Integer port = host.isEmpty() || parts.group("port") == null ? null : Integer.valueOf(parts.group("port"));
        boolean numeric = host.matches("[\\d.]*");
        if ((numeric && !IP.matcher(host).matches()) || (port != null && port > LAST_PORT)) {
            throw target.error("expected a host's name or IPv4 address, with a port or without, as in"
                    + " pay.example.com or localhost:8081, not '" + address + "'");
        }
        boolean loopback = numeric && (host.startsWith("127.") || host.equals("0.0.0.0"));
        return new FixedHost(loopback ? NetworkRules.LOCALHOST : host, port, target.oneOf("target", targets));
    }
}
