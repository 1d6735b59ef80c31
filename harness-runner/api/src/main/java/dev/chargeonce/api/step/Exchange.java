package dev.chargeonce.api.step;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Steps that travel in one request, and so share its fate.
 *
 * @param callerGone completes when the caller closes its connection
 * @param session for a commit, the server's number for the connection that holds its locks; otherwise 0
 * @param callerPort the port at the caller's end of the connection, or 0 if that is not known
 */
public record Exchange(List<Message> messages, CompletableFuture<Void> callerGone, long session, int callerPort) {}
