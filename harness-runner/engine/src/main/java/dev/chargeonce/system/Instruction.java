package dev.chargeonce.system;

import com.jayway.jsonpath.JsonPath;
import dev.chargeonce.history.Amount;
import dev.chargeonce.history.Standing;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One thing that the client or an operator does. */
public sealed interface Instruction {

    /**
     * An HTTP request.
     *
     * @param body maps, lists and scalars, with placeholders in the texts
     * @param otherBody what to merge over the body to make another request of it
     * @param copies how many are sent at once
     * @param refund what is due once the request is accepted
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
            @Nullable RefundDue refund)
            implements Instruction {}

    /** Waits for the order to be final, and goes on only if it stands so. */
    record Await(Standing standing) implements Instruction {}

    record Update(Query query) implements Instruction {}

    record RefundDue(int percent, int less) {
        public Amount of(Amount charged) {
            return new Amount(charged.units() * percent / 100 - less);
        }
    }
}
