package dev.chargeonce.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Values that were given under a secret's name. They are blanked by their text, wherever a system repeats them. */
public final class KnownSecrets {
    static final String HIDDEN = "[hidden]";

    /** A shorter value or a plain word, such as "test", may be a name too, and is blanked only in what the system wrote. */
    private static final int SHORTEST_TELLTALE = 8;

    private static final int SHORTEST = 3;
    private static final Pattern NAME = Pattern.compile(
            "(?i).*(authorization|passw(or)?d|passphrase|secret|token|credential|keys?(?-i:(?![a-z]))|(?<![a-z])(pass|pwd|pw|auth|salt|pin|cvc|cvv)(?![a-z])).*");

    /** The keys that are no secrets, and the settings that are only about one. */
    private static final Pattern NAME_OF_NO_SECRET = Pattern.compile(
            "(?i).*(idempot|routing|partition|primary|foreign).*|.*(serializer|ttl|timeout|expir[a-z]*|url|uri|host|port|file|path|header|type|enabled|provider|strategy)");

    private static final Pattern VALUE_OF_NO_SECRET =
            Pattern.compile("(?is)true|false|none|null|[:?].*|\\$[.\\[].*|.*\\$\\{.*");

    /** As in {@code --api-key=x}, {@code ?password=x} and {@code password="x"}. */
    private static final Pattern ASSIGNMENT =
            Pattern.compile("(?<![\\w.-])([\\w.-]{1,100}+)=(?:\"([^\"]*+)\"|'([^']*+)'|([^\\s&;]++))");

    private static final Pattern IN_URL = Pattern.compile("://[^/\\s:@]{0,100}:([^/\\s@]{1,200})@");
    private static final Pattern PERCENT_ENCODED = Pattern.compile("[^\\w.*-]");
    private static final Pattern SCHEME = Pattern.compile("(?i)^(bearer|basic|token) +");

    /** Longest first, so that a secret which contains another is blanked whole. */
    private static final Set<String> TELLTALE = new ConcurrentSkipListSet<>(
            Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder()));

    private static final Map<String, Pattern> WORDS = new ConcurrentHashMap<>();

    private KnownSecrets() {}

    /**
     * Remembers the value if its name is a secret's, and any secret that is assigned within it.
     *
     * @param isAlsoAName whether a text also names something, as a password may be the name of its database
     */
    public static void learn(String name, String value, Predicate<String> isAlsoAName) {
        List<String> found = new ArrayList<>(isSecretName(name) ? List.of(value) : List.of());
        IN_URL.matcher(value).results().forEach(password -> found.add(password.group(1)));
        ASSIGNMENT
                .matcher(value)
                .results()
                .filter(assigned -> isSecretName(assigned.group(1)))
                .forEach(assigned -> Stream.of(assigned.group(2), assigned.group(3), assigned.group(4))
                        .filter(Objects::nonNull)
                        .forEach(found::add));
        found.stream()
                .map(secret -> SCHEME.matcher(secret.strip()).replaceFirst(""))
                .filter(secret -> secret.length() >= SHORTEST
                        && !VALUE_OF_NO_SECRET.matcher(secret).matches())
                .forEach(secret -> remember(
                        secret,
                        secret.length() >= SHORTEST_TELLTALE
                                && !secret.matches("[a-z]{1,12}")
                                && !isAlsoAName.test(secret)));
    }

    public static void learn(String name, String value) {
        learn(name, value, any -> false);
    }

    static boolean isSecretName(String name) {
        return NAME.matcher(name).matches() && !NAME_OF_NO_SECRET.matcher(name).matches();
    }

    private static void remember(String secret, boolean telltale) {
        if (!telltale) {
            WORDS.computeIfAbsent(
                    secret, word -> Pattern.compile("(?<!\\p{Alnum})" + Pattern.quote(word) + "(?!\\p{Alnum})"));
            return;
        }
        // As it is, as a UUID is stored, in a URL, in JSON, and in the two usual forms of a Basic authorization.
        TELLTALE.addAll(List.of(
                secret,
                secret.toLowerCase(Locale.ROOT),
                percentEncoded(secret),
                secret.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n"),
                base64(secret),
                base64(secret + ":")));
    }

    private static String percentEncoded(String text) {
        return PERCENT_ENCODED
                .matcher(text)
                .replaceAll(sign -> HexFormat.of()
                        .withUpperCase()
                        .withPrefix("%")
                        .formatHex(sign.group().getBytes(UTF_8)));
    }

    private static String base64(String text) {
        return Base64.getEncoder().withoutPadding().encodeToString(text.getBytes(UTF_8));
    }

    /** For any text, names and ids too. */
    public static String hide(String text) {
        String hidden = text;
        for (String secret : TELLTALE) {
            hidden = hidden.replace(secret, HIDDEN);
        }
        return hidden;
    }

    /** For what a system wrote, where to blank a common word does no harm. */
    static String hideWords(String text) {
        String hidden = text;
        for (Pattern word : WORDS.values()) {
            hidden = word.matcher(hidden).replaceAll(HIDDEN);
        }
        return hidden;
    }
}
