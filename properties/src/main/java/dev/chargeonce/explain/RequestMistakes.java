package dev.chargeonce.explain;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.chargeonce.history.CheckableFacts;
import dev.chargeonce.history.Event.Observed;
import dev.chargeonce.history.Event.Step;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.properties.Symptom.Kind;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;

/** Mistakes in how a service takes the client's requests. */
record RequestMistakes(Evidence order) {
    Optional<Diagnosis> find() {
        return mergedOrders().or(this::secondOrder).or(this::refundsThatRaced);
    }

    private List<Step> requests() {
        return order.where(
                step -> step.name().kind() == StepKind.SERVE && !step.name().deliversWebhook());
    }

    private Optional<Diagnosis> mergedOrders() {
        return requests().stream()
                .findFirst()
                .filter(any -> order.shows(Kind.ORDERS_MERGED))
                .map(request -> new Diagnosis(
                        Mistake.KEY_TOO_WIDE,
                        request.name().service(),
                        "took a request with a new idempotency key for a repeat of an earlier order",
                        order.commitsDuring(request)));
    }

    private Optional<Diagnosis> secondOrder() {
        List<Step> requests = requests();
        int orders = order.story
                .last(Observed.class)
                .map(seen -> seen.orders().size())
                .orElse(0);
        if ((orders < 2 && !order.shows(Kind.SEVERAL_ORDERS))
                || order.history.checkableFacts().lacks().contains(CheckableFacts.Lack.IDEMPOTENCY_KEY)) {
            return Optional.empty();
        }
        return requests.stream().collect(groupingBy(Step::name, LinkedHashMap::new, toList())).values().stream()
                .flatMap(copies -> secondOrderFrom(copies).stream())
                .findFirst();
    }

    private Optional<Diagnosis> secondOrderFrom(List<Step> copies) {
        return twoAlikeCommits(copies).map(pair -> {
            // The second request could not have seen the first one's row if it began before that was committed.
            boolean raced = copies.stream()
                            .filter(copy -> copy.atMs() <= pair.get(0).endMs()
                                    && copy.endMs() >= pair.get(0).atMs())
                            .count()
                    > 1;
            return raced
                    ? Diagnosis.at(
                            pair.get(1),
                            Mistake.CHECK_THEN_INSERT,
                            "handled copies of one request at the same time, and each made an order")
                    : Diagnosis.at(
                            pair.get(1),
                            Mistake.KEY_FORGOTTEN,
                            "had committed the order, did not know its idempotency key when the request came again,"
                                    + " and made a second order");
        });
    }

    private Optional<Diagnosis> refundsThatRaced() {
        List<Step> requests = requests();
        List<Step> overlapping = requests.stream()
                .filter(one -> requests.stream()
                        .anyMatch(other -> !other.equals(one)
                                && other.name().equals(one.name())
                                && other.atMs() <= one.endMs()
                                && one.atMs() <= other.endMs()))
                .toList();
        return twoAlikeCommits(overlapping)
                .filter(any -> order.shows(Kind.PROMISED_TOO_MUCH))
                .map(pair -> Diagnosis.at(
                        pair.get(1),
                        Mistake.CHECK_WITHOUT_LOCK,
                        "handled two refund requests at the same time, and accepted both, as neither saw the other"));
    }

    private Optional<List<Step>> twoAlikeCommits(List<Step> requests) {
        return requests.stream()
                .flatMap(request -> order.commitsDuring(request).stream())
                .filter(Evidence::isDone)
                .distinct()
                .sorted(Comparator.comparingLong(Step::number))
                .collect(groupingBy(Step::name, LinkedHashMap::new, toList()))
                .values()
                .stream()
                .filter(alike -> alike.size() > 1)
                .findFirst();
    }
}
