package dev.chargeonce.system;

import com.jayway.jsonpath.JsonPath;
import dev.chargeonce.api.store.Query;
import dev.chargeonce.history.Amount;
import dev.chargeonce.history.Standing;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One thing that the client or an operator does. */
public sealed interface Instruction {

    /**
     * An HTTP request, or a record for the broker and topic in its address.
     *
     * @param body maps, lists and scalars, with placeholders in the texts
     * @param otherBody what to merge over the body to make another request of it
     * @param copies how many are sent at once
     * @param refund what is due once the request is accepted
     * @param retry whether it may be sent again when its answer promised nothing
     * @param accepts statuses, other than 2xx, that also mean that it was accepted
     */
    record Request(
            String place,
            String method,
            Address address,
            Map<String, String> headers,
            @Nullable Object body,
            @Nullable Object otherBody,
            Map<String, JsonPath> captures,
            int copies,
            @Nullable RefundDue refund,
            @Nullable String recordKey,
            boolean retry,
            Set<Integer> accepts)
            implements Instruction {
        public boolean isRecord() {
            return method.equals("PRODUCE");
        }

        List<String> placeholders() {
            return Placeholders.in(address.path() + " " + headers.values() + " " + body + " " + recordKey);
        }

        Request withHeader(String name, String value) {
            Map<String, String> more = new LinkedHashMap<>(headers);
            more.put(name, value);
            return new Request(
                    place, method, address, more, body, otherBody, captures, copies, refund, recordKey, retry, accepts);
        }
    }

    /** Waits for the order to be final, and goes on only if it stands so. */
    record Await(Standing standing) implements Instruction {}

    record Update(Query query) implements Instruction {}

    record RefundDue(int percent, int less) {
        public Amount of(Amount charged) {
            return new Amount(charged.units().longValue() * percent / 100 - less);
        }
    }
}
