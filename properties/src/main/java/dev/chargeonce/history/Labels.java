package dev.chargeonce.history;

import java.util.Locale;

/** The spelling of enum constants in files and reports: {@code KILL_AFTER} is {@code kill-after}. */
public final class Labels {
    private Labels() {}

    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
