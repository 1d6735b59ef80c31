package dev.chargeonce.gateway;

import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * One endpoint of a dialect.
 *
 * @param path its first group, if it has one, is the id of what the call is about
 * @param operation names the call, given its body
 * @param handler runs with the ledger to itself
 */
record Route(String method, Pattern path, UnaryOperator<String> operation, Function<Call, Reply> handler) {
    static final String LOOKUP = "lookup";
    /** The name of a call about customers, cards or prices, which moves no money. */
    static final String SETUP = "setup";

    static Route get(String path, Function<Call, Reply> handler) {
        return new Route("GET", Pattern.compile(path), body -> LOOKUP, handler);
    }

    static Route post(String path, String operation, Function<Call, Reply> handler) {
        return post(path, body -> operation, handler);
    }

    static Route post(String path, UnaryOperator<String> operation, Function<Call, Reply> handler) {
        return new Route("POST", Pattern.compile(path), operation, handler);
    }

    static Route delete(String path, Function<Call, Reply> handler) {
        return new Route("DELETE", Pattern.compile(path), body -> SETUP, handler);
    }

    boolean matches(String requestMethod, String requestPath) {
        return method.equals(requestMethod) && path.matcher(requestPath).matches();
    }

    String idIn(String requestPath) {
        var matcher = path.matcher(requestPath);
        return matcher.matches() && matcher.groupCount() > 0 ? matcher.group(1) : "";
    }
}
