package dev.chargeonce.system;

import com.jayway.jsonpath.JsonPath;
import dev.chargeonce.api.store.Query;
import dev.chargeonce.history.Amount;
import dev.chargeonce.history.Standing;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One thing that the client or an operator does. */
public sealed interface Instruction {

    /** Those that must have a value before it can be sent. */
    default List<String> placeholders() {
        return List.of();
    }

    /**
     * An HTTP request, or a record for the broker and topic in its address.
     *
     * @param body maps, lists and scalars, with placeholders in the texts
     * @param otherBody what to merge over the body to make another request of it
     * @param copies how many are sent at once
     * @param refund what is due once the request is accepted
     * @param cancels once it is accepted, the order must end undone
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
            Set<Integer> accepts,
            boolean cancels)
            implements Instruction {
        public boolean isRecord() {
            return method.equals("PRODUCE");
        }

        @Override
        public List<String> placeholders() {
            return Placeholders.in(address.path() + " " + headers.values() + " " + body + " " + recordKey);
        }

        public Request withBody(Object other) {
            return new Request(
                    place, method, address, headers, other, otherBody, captures, copies, refund, recordKey, retry,
                    accepts, cancels);
        }

        public Request giving(RefundDue due, boolean undoesTheOrder) {
            return new Request(
                    place,
                    method,
                    address,
                    headers,
                    body,
                    otherBody,
                    captures,
                    copies,
                    due,
                    recordKey,
                    retry,
                    accepts,
                    undoesTheOrder);
        }

        /** A request with no header or body, that may be sent again. */
        public static Request of(
                String place, String method, Address address, Map<String, JsonPath> captures, Set<Integer> accepts) {
            return new Request(
                    place, method, address, Map.of(), null, null, captures, 1, null, null, true, accepts, false);
        }

        Request withHeader(String name, String value) {
            Map<String, String> more = new LinkedHashMap<>(headers);
            more.put(name, value);
            return new Request(
                    place, method, address, more, body, otherBody, captures, copies, refund, recordKey, retry, accepts,
                    cancels);
        }
    }

    /** Waits for the order to be final, and goes on only if it stands so. */
    record Await(Standing standing) implements Instruction {}

    record Update(Query query) implements Instruction {}

    /**
     * The customer does something on the gateway's payment page.
     *
     * @param leaves the customer never finishes, and the page expires
     * @param request tells the gateway so
     * @param after how long the customer takes
     * @param expiresAfter for a page that is left, how long it stays open, if the file says
     * @param returnsTo the service to which the browser follows the gateway's redirect, if it does
     */
    record Visit(
            boolean leaves,
            Request request,
            Duration after,
            @Nullable Duration expiresAfter,
            @Nullable String returnsTo)
            implements Instruction {
        @Override
        public List<String> placeholders() {
            return request.placeholders();
        }
    }

    record RefundDue(int percent, Amount less, RoundingMode rounding) {
        static final RefundDue IN_FULL = new RefundDue(100, Amount.ZERO, RoundingMode.DOWN);

        public Amount of(Amount charged) {
            BigDecimal share = charged.units().multiply(BigDecimal.valueOf(percent, 2));
            return new Amount(share.setScale(0, rounding)).minus(less);
        }
    }
}
