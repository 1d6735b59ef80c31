package dev.chargeonce.gateway;

import java.security.SecureRandom;

/** Makes ids that look like a provider's: a prefix and 24 letters and digits. */
final class Tokens {
    private static final String ALPHABET = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    private static final SecureRandom RANDOM = new SecureRandom();

    private Tokens() {}

    static String next(String prefix) {
        // Ids are told from words by their mix of digits and both cases, so none is left to chance.
        var token = new StringBuilder(prefix).append("_3Qx");
        RANDOM.ints(21, 0, ALPHABET.length()).forEach(index -> token.append(ALPHABET.charAt(index)));
        return token.toString();
    }
}
