package dev.chargeonce.explain;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.chargeonce.history.Event.RoundEnded;
import dev.chargeonce.history.Event.Step;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Story;
import dev.chargeonce.properties.Symptom.Kind;
import dev.chargeonce.properties.Violation;
import dev.chargeonce.verdict.Cause;
import dev.chargeonce.verdict.Causes;
import dev.chargeonce.verdict.HealthyFlow;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Works out the explanation of a finding from its orders' histories. It never goes by the name of a case or a defect. */
public final class Explainer {
    /** Bounds the work for a finding of a long soak. */
    private static final int MOST_ORDERS_TO_DIAGNOSE = 40;

    private record Diagnosed(Evidence order, Optional<Diagnosis> diagnosis) {}

    private final History history;
    private final Causes causes;
    private final Map<String, HealthyFlow> healthyFlows = new HashMap<>();
    private final Set<String> outboxTables;

    public Explainer(History history, Causes causes) {
        this.history = history;
        this.causes = causes;
        this.outboxTables = Evidence.outboxTablesIn(history);
    }

    /** The clearest violation comes first. */
    public Explanation explain(List<Violation> finding) {
        Cause cause = causes.of(finding.get(0));
        Optional<String> struck = Optional.of(cause.service()).filter(name -> !name.isEmpty());
        if (finding.get(0).key() == null) {
            return ofTheWholeSystem(finding, struck);
        }
        List<Evidence> orders = ordersOf(finding);
        List<Diagnosed> all = toDiagnose(orders).stream()
                .map(order -> new Diagnosed(order, diagnose(order)))
                .toList();
        Optional<Diagnosis> diagnosis = all.get(0).diagnosis.or(() -> consensusOf(all));
        List<Step> telling = all.stream()
                .flatMap(each -> diagnosis.isEmpty()
                        ? stepsAt(cause, each.order)
                        : each.diagnosis.filter(diagnosis.get()::agreesWith).stream()
                                .flatMap(agreeing -> agreeing.steps().stream()))
                .toList();
        return new Explanation(
                Harm.of(orders.get(0)).sentence() + " " + Harm.inAll(orders),
                diagnosis.map(Diagnosis::service).or(() -> struck),
                diagnosis,
                Difference.of(orders.get(0)),
                Source.of(history, telling));
    }

    /** No order is known to have gone wrong, so only a mistake that shows in the steps alone can be named. */
    private Explanation ofTheWholeSystem(List<Violation> finding, Optional<String> struck) {
        List<Diagnosis> found = finding.stream()
                .flatMap(violation -> history.all(RoundEnded.class).stream()
                        .filter(round -> round.atMs() >= violation.atMs())
                        .limit(1)
                        .flatMap(round -> round.keys().stream())
                        .map(key -> evidenceOf(history.story(key), List.of(violation))))
                .flatMap(order -> new LostWork(order).storeChangedFirst().stream())
                .toList();
        Optional<Diagnosis> diagnosis = found.stream().findFirst();
        return new Explanation(
                Harm.asSentence(finding.get(0)),
                diagnosis.map(Diagnosis::service).or(() -> struck),
                diagnosis,
                Optional.empty(),
                Source.of(
                        history,
                        found.stream().flatMap(each -> each.steps().stream()).toList()));
    }

    /** The surest evidence comes first: what follows a second order or a lost event is only its consequence. */
    private static Optional<Diagnosis> diagnose(Evidence order) {
        return new RequestMistakes(order)
                .find()
                .or(new PublishingMistakes(order)::find)
                .or(() -> order.shows(Kind.EVENT_LOST) ? new RelayMistakes(order).find() : inAHandler(order));
    }

    private static Optional<Diagnosis> inAHandler(Evidence order) {
        GatewayMistakes gateway = new GatewayMistakes(order);
        return gateway.repeatedMoney()
                .or(new WebhookMistakes(order)::find)
                .or(new RepeatedWork(order)::find)
                .or(gateway::misreadAnswer)
                .or(new LostWork(order)::find);
    }

    /** Other orders speak for the finding only if most of them show a mistake, and all the same one. */
    private static Optional<Diagnosis> consensusOf(List<Diagnosed> all) {
        List<Diagnosis> found =
                all.stream().flatMap(each -> each.diagnosis.stream()).toList();
        return found.stream()
                .findFirst()
                .filter(first ->
                        2 * found.size() >= all.size() && found.stream().allMatch(first::agreesWith));
    }

    private static Stream<Step> stepsAt(Cause cause, Evidence order) {
        return order.steps.stream()
                .filter(step -> step.name().toString().equals(cause.service() + " " + cause.step()))
                .sorted(Comparator.comparingLong(Step::number).reversed());
    }

    /** The latest too, as those are the replays, which have their call sites. */
    private static List<Evidence> toDiagnose(List<Evidence> orders) {
        return Stream.concat(
                        orders.stream().limit(MOST_ORDERS_TO_DIAGNOSE / 2),
                        orders.stream()
                                .sorted(Comparator.comparingLong(
                                        order -> -order.story.opened().atMs()))
                                .limit(MOST_ORDERS_TO_DIAGNOSE / 2))
                .distinct()
                .toList();
    }

    private List<Evidence> ordersOf(List<Violation> finding) {
        return finding.stream()
                .filter(violation -> violation.key() != null)
                .collect(groupingBy(violation -> requireNonNull(violation.key()), LinkedHashMap::new, toList()))
                .entrySet()
                .stream()
                .map(each -> evidenceOf(history.story(each.getKey()), each.getValue()))
                .toList();
    }

    private Evidence evidenceOf(Story story, List<Violation> violations) {
        return new Evidence(history, story, healthyBeside(story), violations, outboxTables);
    }

    private HealthyFlow healthyBeside(Story story) {
        return history.caseNamed(story.opened().caseName()).actions().isEmpty()
                ? HealthyFlow.eachStepOnce(story)
                : healthyFlows.computeIfAbsent(story.opened().flow(), flow -> HealthyFlow.of(history, flow));
    }
}
