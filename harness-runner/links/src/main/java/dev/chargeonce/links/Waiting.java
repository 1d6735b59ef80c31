package dev.chargeonce.links;

import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The bounded wait behind every blocking call of this package. */
final class Waiting {
    private static final long LIMIT_SECONDS = 30;

    private Waiting() {}

    /** @param failure opens the message of the exception, as in "Cannot listen on 127.0.0.1:80" */
    static <T> T resultOf(Future<T> future, String failure) {
        try {
            return future.get(LIMIT_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new LinkException(failure + ": " + cause.getMessage(), cause);
        } catch (TimeoutException e) {
            throw new LinkException(failure + ": no answer within " + LIMIT_SECONDS + " s", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LinkException(failure + ": interrupted", e);
        }
    }
}
