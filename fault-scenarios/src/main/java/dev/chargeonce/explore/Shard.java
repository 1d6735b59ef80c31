package dev.chargeonce.explore;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chargeonce.input.BadInput;
import dev.chargeonce.plan.Case;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of {@code count} parts of a plan, from 1. A case's part follows from its name alone, so parts need no coordinator. */
public record Shard(int index, int count) {
    public static final Shard WHOLE = new Shard(1, 1);
    private static final int MOST_SHARDS = 1_000;

    public static Shard parse(String text) {
        Matcher parts = Pattern.compile("(\\d{1,4})/(\\d{1,4})").matcher(text.strip());
        Shard shard =
                parts.matches() ? new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2))) : null;
        if (shard == null || shard.index < 1 || shard.index > shard.count || shard.count > MOST_SHARDS) {
            throw new BadInput("--shard takes i/n, as in 1/4, with i from 1 to n and n up to " + MOST_SHARDS + ", not '"
                    + text + "'");
        }
        return shard;
    }

    static UUID hash(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8));
    }

    boolean owns(Case planned) {
        return Math.floorMod(hash(planned.name()).getLeastSignificantBits(), count) == index - 1;
    }

    @Override
    public String toString() {
        return index + "/" + count;
    }
}
