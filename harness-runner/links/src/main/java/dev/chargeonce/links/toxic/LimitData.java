package dev.chargeonce.links.toxic;

/** Passes {@code bytes} bytes, then closes. */
final class LimitData implements Toxic {
    private long passedBytes;

    @Override
    public void advance(Stage stage) {
        long limit = stage.attribute("bytes");
        while (stage.hasBytes()) {
            if (passedBytes < limit) {
                passedBytes += stage.pass(limit - passedBytes);
            }
            if (passedBytes >= limit) {
                stage.close();
            }
        }
    }
}
