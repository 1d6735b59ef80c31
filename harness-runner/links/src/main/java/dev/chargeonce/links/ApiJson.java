package dev.chargeonce.links;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chargeonce.links.toxic.ToxicSpec;
import io.netty.util.NetUtil;
import java.math.BigDecimal;
import java.util.Optional;

/** The bodies of the control API. */
final class ApiJson {
    // As lenient as Go's decoder, on which Toxiproxy's clients have come to rely.
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_PROPERTIES)
            .build();

    private ApiJson() {}

    static <T> T read(String body, Class<T> type) {
        try {
            return Optional.ofNullable(MAPPER.readValue(body, type))
                    .orElseThrow(() -> new ApiError(400, "bad request body: null"));
        } catch (JsonProcessingException e) {
            throw new ApiError(400, "bad request body: " + e.getOriginalMessage());
        }
    }

    static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    static JsonNode of(Proxies.Entry proxy) {
        return object().put("name", proxy.port().name())
                .put("listen", NetUtil.toSocketAddressString(proxy.port().address()))
                .put("upstream", proxy.upstream())
                .put("enabled", proxy.port().enabled())
                .set("toxics", of(proxy.toxics()));
    }

    static JsonNode of(ProxyToxics toxics) {
        return MAPPER.createArrayNode()
                .addAll(toxics.all().stream().map(ApiJson::of).toList());
    }

    static JsonNode of(ToxicSpec toxic) {
        ObjectNode json = object();
        ObjectNode attributes = json.putObject("attributes");
        toxic.type().attributes().forEach(name -> attributes.put(name, toxic.attribute(name)));
        return json.put("name", toxic.name())
                .put("type", toxic.type().apiName())
                .put("stream", toxic.upstream() ? "upstream" : "downstream")
                .put("toxicity", BigDecimal.valueOf(toxic.toxicity()).stripTrailingZeros());
    }
}
