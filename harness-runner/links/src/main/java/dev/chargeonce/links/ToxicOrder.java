package dev.chargeonce.links;

import dev.chargeonce.links.toxic.ToxicType;
import eu.rekawek.toxiproxy.model.Toxic;
import eu.rekawek.toxiproxy.model.ToxicDirection;
import eu.rekawek.toxiproxy.model.ToxicList;
import java.io.IOException;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A checked request for a toxic, and its translation into the calls of toxiproxy-java. */
record ToxicOrder(ToxicType type, Map<String, Long> attributes) {
    /** Toxiproxy ignores a misspelt attribute, which would leave a fault that does nothing. */
    static ToxicOrder of(String typeName, Map<String, Long> attributes) {
        ToxicType type = ToxicType.named(typeName)
                .orElseThrow(() -> new LinkException("There is no toxic named " + typeName + ". The toxics are "
                        + Stream.of(ToxicType.values()).map(ToxicType::apiName).toList()));
        attributes.forEach((name, value) -> {
            if (!type.attributes().contains(name)) {
                throw new LinkException(typeName + " has no attribute " + name + ". It has " + type.attributes());
            }
            if (value < 0) {
                throw new LinkException("The " + name + " of " + typeName + " cannot be negative: " + value);
            }
        });
        var order = new ToxicOrder(type, Map.copyOf(attributes));
        // A real Toxiproxy halves each chunk until it is small enough, which for a size of 0 never ends.
        if (type == ToxicType.SLICER && order.value("average_size") <= order.value("size_variation")) {
            throw new LinkException("The average_size of slicer must be greater than its size_variation");
        }
        return order;
    }

    /** Tells {@code created} as soon as the toxic exists: two of the attributes take a second call, which may fail. */
    void place(ToxicList toxics, String name, ToxicDirection stream, Consumer<Toxic> created) throws IOException {
        switch (type) {
            case LATENCY -> {
                var latency = toxics.latency(name, stream, value("latency"));
                created.accept(latency);
                if (value("jitter") > 0) {
                    latency.setJitter(value("jitter"));
                }
            }
            case SLICER -> {
                var slicer = toxics.slicer(name, stream, value("average_size"), value("delay"));
                created.accept(slicer);
                if (value("size_variation") > 0) {
                    slicer.setSizeVariation(value("size_variation"));
                }
            }
            case BANDWIDTH -> created.accept(toxics.bandwidth(name, stream, value("rate")));
            case SLOW_CLOSE -> created.accept(toxics.slowClose(name, stream, value("delay")));
            case TIMEOUT -> created.accept(toxics.timeout(name, stream, value("timeout")));
            case RESET_PEER -> created.accept(toxics.resetPeer(name, stream, value("timeout")));
            case LIMIT_DATA -> created.accept(toxics.limitData(name, stream, value("bytes")));
        }
    }

    private long value(String attribute) {
        return attributes.getOrDefault(attribute, 0L);
    }
}
