package dev.chargeonce.wire;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Steps that travel in one request, and so share its fate.
 *
 * @param callerGone completes when the caller closes its connection
 * @param backendPid for a commit, the server process that holds its locks; otherwise 0
 */
public record Exchange(List<Message> messages, CompletableFuture<Void> callerGone, int backendPid) {}
