package dev.chargeonce.history;

import dev.chargeonce.history.Event.Answered;
import dev.chargeonce.history.Event.Told;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What the client of one key asked for after its order, and what the system's answers bind it to. */
public final class Promises {
    private final Story story;
    private final List<Answered> answers;

    Promises(Story story) {
        this.story = story;
        this.answers = story.all(Answered.class);
    }

    /** The refund due for each request that the system accepted, however many copies were sent. */
    List<Amount> refundsPromised() {
        return refundsDue(Answered::accepted);
    }

    /** Also counts requests that got no definite answer, which the system may have acted on. */
    List<Amount> refundsAsked() {
        return refundsDue(this::mayHaveCounted);
    }

    /** Whether a refund that leaves the order standing was asked for, whatever the answer. */
    public boolean anyPartWasSent() {
        return !byRequest(answer -> !isCancel(answer)).isEmpty();
    }

    public List<Amount> partsAccepted() {
        return List.copyOf(acceptedParts().values());
    }

    public List<Amount> partsUnanswered() {
        Map<Integer, Amount> parts = byRequest(answer -> mayHaveCounted(answer) && !isCancel(answer));
        parts.keySet().removeAll(acceptedParts().keySet());
        return List.copyOf(parts.values());
    }

    private Map<Integer, Amount> acceptedParts() {
        return byRequest(answer -> answer.accepted() && !isCancel(answer));
    }

    /** Of a cancel that was not refused, as if no part had gone back. */
    public Optional<Amount> dueForCancel() {
        return byRequest(answer -> isCancel(answer) && mayHaveCounted(answer)).values().stream()
                .findFirst();
    }

    public boolean cancelWasAccepted() {
        return cancels().anyMatch(Answered::accepted);
    }

    boolean cancelMayHaveCounted() {
        return cancels().anyMatch(this::mayHaveCounted);
    }

    /** The client cancelled without having seen the order paid, so the system may have undone it as an unpaid one. */
    public boolean cancelMayHaveComeFirst() {
        return cancels()
                .filter(this::mayHaveCounted)
                .anyMatch(cancel -> story.events().stream()
                        .takeWhile(event -> !event.equals(cancel))
                        .noneMatch(event -> event instanceof Told told && told.standing() == Standing.PAID));
    }

    private Stream<Answered> cancels() {
        return answers.stream().filter(Promises::isCancel);
    }

    private static boolean isCancel(Answered answer) {
        return Boolean.TRUE.equals(answer.cancels());
    }

    /** The conflicts that led up to a lasting one were refusals too. */
    private boolean mayHaveCounted(Answered answer) {
        return !answer.refused()
                && answers.stream()
                        .noneMatch(later -> Boolean.TRUE.equals(later.refusedAnyway())
                                && later.request() == answer.request()
                                && later.status() == answer.status());
    }

    private List<Amount> refundsDue(Predicate<Answered> counts) {
        Map<Integer, Amount> dueByRequest = byRequest(counts.and(answer -> !isCancel(answer)));
        // A cancel cannot give back what other requests have been promised.
        Optional<Amount> left = story.price().map(price -> price.minus(Amount.sum(partsAccepted())));
        byRequest(counts.and(Promises::isCancel)).entrySet().stream()
                .findFirst()
                .ifPresent(cancel -> Optional.of(left.filter(rest -> rest.compareTo(cancel.getValue()) < 0)
                                .orElse(cancel.getValue()))
                        .filter(Amount::isPositive)
                        .ifPresent(due -> dueByRequest.put(cancel.getKey(), due)));
        return List.copyOf(dueByRequest.values());
    }

    private Map<Integer, Amount> byRequest(Predicate<Answered> counts) {
        Map<Integer, Amount> due = new TreeMap<>();
        for (Answered answer : answers) {
            if (answer.refundDue() != null && counts.test(answer)) {
                due.put(answer.request(), answer.refundDue());
            }
        }
        return due;
    }
}
