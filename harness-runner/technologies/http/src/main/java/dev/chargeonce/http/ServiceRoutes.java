package dev.chargeonce.http;

import dev.chargeonce.history.StepKind;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Requests that a service receives. */
public enum ServiceRoutes implements Routes {
    /** Named by method and path, with whatever varies from key to key left out. */
    BY_PATH;

    private static final Set<String> READS = Set.of("GET", "HEAD", "OPTIONS");
    private static final Pattern VARYING_SEGMENT = Pattern.compile("(?<=/)(\\d+|(?=[^/]*\\d)[^/]{8,})(?=/|$)");

    @Override
    public StepKind kind() {
        return StepKind.SERVE;
    }

    @Override
    public Optional<String> subject(String method, String target, String body) {
        if (READS.contains(method)) {
            return Optional.empty();
        }
        return Optional.of(method + " "
                + VARYING_SEGMENT.matcher(target.split("\\?", 2)[0]).replaceAll("{id}"));
    }

    @Override
    public ErrorBody error(int status) {
        return new ErrorBody("application/problem+json", "{\"status\":" + status + ",\"title\":\"An injected fault\"}");
    }
}
