package dev.chargeonce.rental.support;

/** The environment. No setting has a default. */
public final class Settings {
    private Settings() {}

    public static String get(String name) {
        String value = System.getenv(name);
        if (value == null) {
            throw new IllegalStateException("The environment variable " + name + " is not set");
        }
        return value;
    }
}
