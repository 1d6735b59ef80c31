package dev.chargeonce.system;

import com.jayway.jsonpath.JsonPath;
import com.jayway.jsonpath.JsonPathException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Looks into JSON that a system under test wrote, which may be no JSON at all. */
public final class Json {
    private Json() {}

    public static Optional<String> find(String json, JsonPath path) {
        try {
            return Optional.ofNullable(JsonPath.parse(json).<@Nullable Object>read(path))
                    .map(Object::toString);
        } catch (JsonPathException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** The JSON with this value at the path, or as it was if it has no such place. */
    public static String replace(String json, JsonPath path, String value) {
        return find(json, path).isPresent()
                ? JsonPath.parse(json).set(path, value).jsonString()
                : json;
    }
}
