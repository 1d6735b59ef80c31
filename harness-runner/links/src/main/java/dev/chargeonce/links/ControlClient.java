package dev.chargeonce.links;

import eu.rekawek.toxiproxy.ToxiproxyClient;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.concurrent.FutureTask;

/** toxiproxy-java, with a bound on each call and errors that name the server. */
final class ControlClient {
    interface Call<T> {
        T on(ToxiproxyClient toxiproxy) throws IOException;
    }

    interface Deletion {
        void run() throws IOException;
    }

    private final URI url;
    private final ToxiproxyClient toxiproxy;

    ControlClient(URI url) {
        this.url = url;
        this.toxiproxy = new ToxiproxyClient(url.getScheme(), url.getHost(), url.getPort());
    }

    URI url() {
        return url;
    }

    /** @param purpose completes "Toxiproxy did not ..." */
    <T> T call(String purpose, Call<T> call) {
        // toxiproxy-java sets no timeouts, and its reads cannot be interrupted.
        var task = new FutureTask<>(() -> call.on(toxiproxy));
        var thread = new Thread(task, "chargeonce-toxiproxy-call");
        thread.setDaemon(true);
        thread.start();
        return Waiting.resultOf(task, "Toxiproxy at " + url + " did not " + purpose);
    }

    /** Another client may have deleted it first, with {@code /reset} for example. */
    static void deleteIfPresent(Deletion deletion) throws IOException {
        try {
            deletion.run();
        } catch (FileNotFoundException notFound) {
            // This is how toxiproxy-java reports the 404 of a DELETE.
        }
    }
}
