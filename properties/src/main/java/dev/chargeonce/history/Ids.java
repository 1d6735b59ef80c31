package dev.chargeonce.history;

import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the ids in a text: the client's keys, UUIDs, serial numbers of a telltale range, and long random tokens. */
public final class Ids {
    /** Fits an int, and its four bytes begin no word, so it can be told from a status in a binary parameter. */
    public static final long FIRST_SERIAL = 2_100_000_000L;

    public static final long SERIALS = 40_000_000L;
    public static final int SERIAL_DIGITS = 10;

    private static final Pattern SERIAL = Pattern.compile("(?<![0-9a-fA-F])21[0-3]\\d{7}(?![0-9a-fA-F])");

    private static final int UUID_LENGTH = 36;
    private static final int SHORTEST_TOKEN = 16;
    private static final int LONGEST_TOKEN = 128;
    private static final Pattern KEY_OR_UUID =
            Pattern.compile("k-[0-9a-f]{10}|\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private Ids() {}

    public static boolean isSerial(long number) {
        return number >= FIRST_SERIAL && number < FIRST_SERIAL + SERIALS;
    }

    /** Stands for a key in calls that carry nothing but its amount. */
    public static String ofAmount(Amount amount) {
        String digits = amount.units().toPlainString().replace('.', 'p');
        return "amount" + "0".repeat(Math.max(0, SHORTEST_TOKEN - digits.length())) + digits;
    }

    static boolean isPlain(String id) {
        return id.length() == SERIAL_DIGITS
                || isUuid(id)
                || KEY_OR_UUID.matcher(id).matches();
    }

    /** Most ids are, and a pattern takes several times as long to say so. */
    private static boolean isUuid(String word) {
        if (word.length() != UUID_LENGTH) {
            return false;
        }
        for (int index = 0; index < UUID_LENGTH; index++) {
            boolean dash = index == 8 || index == 13 || index == 18 || index == 23;
            if (dash ? word.charAt(index) != '-' : !HexFormat.isHexDigit(word.charAt(index))) {
                return false;
            }
        }
        return true;
    }

    public static Set<String> in(CharSequence text) {
        Set<String> ids = new LinkedHashSet<>();
        collect(text, ids);
        return ids;
    }

    // By hand, as every parameter and row on the wire passes here and most hold no word long enough for a pattern.
    public static void collect(CharSequence text, Set<String> ids) {
        int start = 0;
        for (int end = 0; end <= text.length(); end++) {
            if (end == text.length() || !isWordCharacter(text.charAt(end))) {
                if (end - start >= SERIAL_DIGITS) {
                    collectFromWord(text.subSequence(start, end).toString(), ids);
                }
                start = end + 1;
            }
        }
    }

    private static void collectFromWord(String word, Set<String> ids) {
        if (isUuid(word)) {
            ids.add(word.toLowerCase(Locale.ROOT));
            return;
        }
        Matcher known = word.indexOf('-') < 0 ? null : KEY_OR_UUID.matcher(word);
        if (known != null && known.find()) {
            do {
                ids.add(known.group().toLowerCase(Locale.ROOT));
            } while (known.find());
        } else if (word.length() <= LONGEST_TOKEN && looksRandom(word)) {
            ids.add(word);
        } else if (word.contains("21")) {
            SERIAL.matcher(word).results().forEach(serial -> ids.add(serial.group()));
        }
    }

    /** Names are short words joined by separators or capitals. A token is a long stretch that keeps changing class. */
    private static boolean looksRandom(String word) {
        int length = 0;
        int digits = 0;
        int capitals = 0;
        for (int index = 0; index < word.length(); index++) {
            char character = word.charAt(index);
            boolean separator = character == '_' || character == '-';
            length = separator ? 0 : length + 1;
            digits = separator ? 0 : digits + (character <= '9' ? 1 : 0);
            capitals = separator ? 0 : capitals + (character >= 'A' && character <= 'Z' ? 1 : 0);
            boolean mixedCase = capitals * 4 > length && capitals < length;
            if (length >= SHORTEST_TOKEN && (digits >= 2 || mixedCase)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isWordCharacter(char character) {
        return (character >= 'a' && character <= 'z')
                || (character >= '0' && character <= '9')
                || (character >= 'A' && character <= 'Z')
                || character == '-'
                || character == '_';
    }
}
