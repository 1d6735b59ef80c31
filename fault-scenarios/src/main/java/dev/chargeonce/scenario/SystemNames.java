package dev.chargeonce.scenario;

import dev.chargeonce.fault.ErrorCodes;
import dev.chargeonce.fault.Peer;
import dev.chargeonce.fault.ServerRole;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.fault.SystemShape.Feature;
import dev.chargeonce.fault.TimeSpan;
import dev.chargeonce.history.Labels;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.input.Names;
import dev.chargeonce.input.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Looks up what one part of a scenario refers to, and notes what of it the system lacks. */
final class SystemNames {
    private final SystemShape system;
    private final List<String> lacking = new ArrayList<>();

    SystemNames(SystemShape system) {
        this.system = system;
    }

    List<String> lacking() {
        return List.copyOf(lacking);
    }

    void need(Feature feature) {
        if (!system.has(feature)) {
            lacking.add(feature.words());
        }
    }

    private String optional(String what, String name, Set<String> present) {
        if (!present.contains(name)) {
            lacking.add(what + " named '" + name + "'");
        }
        return name;
    }

    /** Written as {@code $name}, it is a flow that only some systems have. */
    String flow(Value value) {
        return value.text().startsWith("$")
                ? optional("flow", value.text().substring(1), system.flows())
                : value.oneOf("flow", system.flows());
    }

    String operation(Value value) {
        return optional("operation", value.text(), system.operations());
    }

    /** {@code text} is the value's own, or the end of it. */
    StepPattern step(Value place, String text) {
        if (text.startsWith("$")) {
            String name =
                    optional("step", text.substring(1), system.namedSteps().keySet());
            return system.namedSteps().getOrDefault(name, StepPattern.any(StepPattern.Sort.COMMIT));
        }
        StepPattern step = place.parsed(whole -> StepPattern.parse(text, system.services()));
        step.sort().needs().ifPresent(this::need);
        return step;
    }

    TimeSpan timeSpan(Value value) {
        return value.text().matches("[A-Za-z-]+")
                ? system.timer(value.oneOf("duration", system.timers().keySet()))
                : TimeSpan.of(value.duration());
    }

    /** One of {@code others}, a role, or a server's name. The name of a technology that the system lacks is no mistake. */
    Peer peer(Value value, String what, Peer... others) {
        Map<String, ServerRole> roles = new LinkedHashMap<>();
        Stream.of(ServerRole.values()).forEach(role -> roles.put(Labels.of(role), role));
        system.servers().forEach(server -> roles.putIfAbsent(server.name(), server.role()));
        Set<String> present = Set.copyOf(roles.keySet());
        system.knownKinds().forEach(kind -> roles.putIfAbsent(kind.name(), kind.role()));
        Peer peer = new Peer(value.oneOf(
                what,
                Stream.concat(Stream.of(others).map(Peer::name), roles.keySet().stream())
                        .toList()));
        ServerRole role = roles.get(peer.name());
        if (role != null) {
            need(Feature.of(role));
            return new Peer(optional("server", peer.name(), present));
        }
        if (peer.equals(Peer.GATEWAY)) {
            need(Feature.GATEWAY);
        }
        return peer;
    }

    Peer database(Value value) {
        Peer peer = peer(value, "node");
        if (!peer.equals(Peer.of(ServerRole.DATABASE))
                && Stream.concat(system.servers().stream(), system.knownKinds().stream())
                        .noneMatch(server -> server.role() == ServerRole.DATABASE
                                && server.name().equals(peer.name()))) {
            throw value.error("'" + peer + "' is no database server");
        }
        return peer;
    }

    /** The error stays as it was typed, since servers of two kinds may each have their own spelling of it. */
    String serverError(Value error, StepKind step) {
        String typed = error.text().strip();
        Optional<String> general = Names.find(typed, List.of(ErrorCodes.PASSING, ErrorCodes.LASTING));
        if (general.isPresent()) {
            return general.get();
        }
        ServerRole role = ServerRole.at(step).orElseThrow();
        List<ErrorCodes> own = errorsOf(system.servers(), role);
        List<ErrorCodes> known = own.isEmpty() ? errorsOf(system.knownKinds(), role) : own;
        if (!known.isEmpty()
                && known.stream().allMatch(codes -> codes.find(step, typed).isEmpty())) {
            throw error.error(known.get(0).complaintAbout(typed));
        }
        return typed;
    }

    private static List<ErrorCodes> errorsOf(List<SystemShape.Server> servers, ServerRole role) {
        return servers.stream()
                .filter(server -> server.role() == role)
                .map(SystemShape.Server::errors)
                .toList();
    }
}
