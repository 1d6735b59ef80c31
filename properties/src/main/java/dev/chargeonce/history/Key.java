package dev.chargeonce.history;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.HexFormat;

/** An idempotency key of the test client. Each is one independent experiment. */
public record Key(@JsonValue String text) {

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Key {}

    /** Makes a key from 40 bits, in the shape that {@link Ids} finds inside any text. */
    public static Key of(long bits) {
        return new Key("k-" + HexFormat.of().toHexDigits(bits, 10));
    }

    @Override
    public String toString() {
        return text;
    }
}
