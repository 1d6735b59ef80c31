package dev.chargeonce.links.toxic;

import java.util.concurrent.TimeUnit;

/** The toxic {@code timeout}: discards everything, and closes after {@code timeout} ms. With 0 it never closes. */
final class Silence implements Toxic {

    @Override
    public void advance(Stage stage) {
        stage.discard();
        long millis = stage.attribute("timeout");
        if (millis > 0 && stage.waited(stage.startedNanos(), TimeUnit.MILLISECONDS.toNanos(millis))) {
            stage.close();
        }
    }

    // A stream with a hole in it must not carry on.
    @Override
    public void removed(Stage stage) {
        stage.close();
    }
}
