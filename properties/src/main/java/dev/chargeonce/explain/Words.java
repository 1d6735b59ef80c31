package dev.chargeonce.explain;

import dev.chargeonce.history.StepName;
import dev.chargeonce.history.Writes;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;

/** Steps in plain words. */
final class Words {
    private Words() {}

    static String of(StepName step) {
        String subject = step.subject();
        return switch (step.kind()) {
            case SERVE -> step.deliversWebhook() ? "the " + subject : "the request " + subject;
            case CALL -> "the call '" + subject + "'";
            case COMMIT ->
                "the commit to " + list(new TreeSet<>(Writes.parse(subject).tables()));
            case PRODUCE, TRANSACTION_COMMIT -> "the send to " + subject;
            case DELIVER -> "a record from " + subject;
            case OFFSET_COMMIT -> "the offset commit for " + subject;
            case COMMAND -> "the command '" + subject + "'";
            case STATEMENT -> "the statement '" + subject + "'";
        };
    }

    /** Reads as "a, b and c". */
    static String list(Collection<String> items) {
        List<String> all = List.copyOf(items);
        int last = all.size() - 1;
        return last < 1 ? String.join("", all) : String.join(", ", all.subList(0, last)) + " and " + all.get(last);
    }

    static String times(long count) {
        return count == 1 ? "once" : count == 2 ? "twice" : count + " times";
    }
}
