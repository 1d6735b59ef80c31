package dev.chargeonce.links.toxic;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The register of toxics. */
@SuppressWarnings("ImmutableEnumChecker") // The lists are unmodifiable, and the suppliers are constructors.
public enum ToxicType {
    LATENCY(Latency::new, "latency", "jitter"),
    BANDWIDTH(Bandwidth::new, "rate"),
    SLOW_CLOSE(SlowClose::new, "delay"),
    TIMEOUT(Silence::new, "timeout"),
    RESET_PEER(ResetPeer::new, "timeout"),
    SLICER(Slicer::new, "average_size", "size_variation", "delay"),
    LIMIT_DATA(LimitData::new, "bytes");

    private final Supplier<Toxic> constructor;
    private final List<String> attributes;

    ToxicType(Supplier<Toxic> constructor, String... attributes) {
        this.constructor = constructor;
        this.attributes = List.of(attributes);
    }

    public static Optional<ToxicType> named(String apiName) {
        return Stream.of(values())
                .filter(type -> type.apiName().equals(apiName))
                .findFirst();
    }

    public String apiName() {
        return name().toLowerCase(Locale.ROOT);
    }

    public List<String> attributes() {
        return attributes;
    }

    Toxic create() {
        return constructor.get();
    }
}
