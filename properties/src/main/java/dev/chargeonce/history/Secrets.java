package dev.chargeonce.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;

/** Keeps passwords, credentials and card numbers out of histories and reports. */
public final class Secrets {
    private static final String NAMES =
            "authorization|passw(?:or)?d|secret|token|api[-_]?key|credential|card[-_]?n(?:umber|o)|cvc|cvv";
    private static final Pattern NAME = Pattern.compile("(?i)" + NAMES);
    private static final Pattern ASSIGNED =
            Pattern.compile("(?i)((?:" + NAMES + ")\\w{0,20}\\\\?[\"']?\\s{0,3}[=:]\\s{0,3}\\[?|\\b(?=bearer |basic ))"
                    + "(?:\\\\?\"[^\"]*+\"?|'[^']*+'?|(?:(?:bearer|basic|token|api-?key|digest) )?[^\\s,;&}\\]]++)");
    private static final Pattern IN_URL = Pattern.compile("(://[^/\\s:@]{1,100}:)[^/\\s@]{1,200}(?=@)");
    /** A date and time, such as a run folder's name, is none. */
    private static final Pattern CARD =
            Pattern.compile("(?<![\\w-])(?!\\d{8}-\\d{6}\\b)[2-69](?:[ -]?\\d){13,18}(?![\\w-])");

    private static final String HIDDEN = KnownSecrets.HIDDEN;

    /** Never stored, so that a disguise cannot be undone by trying every card number. */
    private static final String SALT = UUID.randomUUID().toString();

    private Secrets() {}

    public static boolean mayBeOne(String name, String value) {
        return NAME.matcher(name).find()
                || KnownSecrets.isSecretName(name)
                || !scrub(value).equals(value)
                || (!value.startsWith("/") && Ids.in(value).stream().anyMatch(id -> !Ids.isPlain(id)));
    }

    public static String scrub(String text) {
        String named = ASSIGNED.matcher(KnownSecrets.hide(text)).replaceAll("$1" + HIDDEN);
        return KnownSecrets.hideWords(
                CARD.matcher(IN_URL.matcher(named).replaceAll("$1" + HIDDEN)).replaceAll(HIDDEN));
    }

    /** Any long token may be a secret, and lineage needs only to tell whether two are equal. */
    public static Set<String> disguise(Set<String> ids) {
        String[] disguised = ids.toArray(String[]::new);
        Arrays.setAll(disguised, index -> disguise(disguised[index]));
        // The same ids then always make the same text, which compresses better.
        Arrays.sort(disguised);
        return new IdSet(disguised);
    }

    public static String disguise(String id) {
        return Ids.isPlain(id)
                ? id
                : "t00"
                        + HexFormat.of()
                                .toHexDigits(UUID.nameUUIDFromBytes((SALT + id).getBytes(UTF_8))
                                        .getLeastSignificantBits());
    }
}
