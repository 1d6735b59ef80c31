package dev.chargeonce.junit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One run, cut into tests. Violated and inconclusive both fail; nothing is ever skipped. */
final class SharedRun {
    private final Harness harness;
    private Harness.@Nullable Answer control;
    private Harness.@Nullable Answer conclusion;
    private List<Order> orders = List.of();

    SharedRun(Harness harness) {
        this.harness = harness;
    }

    /** The harness tells these first, unasked. */
    List<String> scenarios() {
        return harness.listen().text().lines().toList();
    }

    void control() {
        controlOnce().requireYes();
    }

    // An IDE can run one dynamic test by itself, and every scenario needs the steps that the control learns.
    private Harness.Answer controlOnce() {
        if (control == null) {
            control = harness.ask("control");
        }
        return control;
    }

    boolean applies(int scenario) {
        controlOnce();
        Harness.Answer answer = harness.ask("applies " + scenario);
        answer.text().lines().forEach(System.out::println);
        return answer.yes();
    }

    void scenario(int scenario) {
        controlOnce();
        harness.ask("run " + scenario).requireYes();
    }

    /** They are drawn by the run's seed. */
    void workloads(String name, Workloads workloads) {
        controlOnce();
        long seed = Long.parseLong(harness.ask("seed").text());
        System.out.println(workloads.check(name, seed, text -> trial(name, text)));
    }

    /** The answer's first line says whether the faults fired, and its second which properties were violated. */
    private Workloads.Trial trial(String name, String workload) {
        Harness.Answer answer = harness.ask("workload " + URLEncoder.encode(name + "\n" + workload, UTF_8));
        String[] lines = answer.text().split("\n", 3);
        return new Workloads.Trial(
                answer.yes(),
                Boolean.parseBoolean(lines[0]),
                lines[1].isEmpty() ? Set.of() : Set.of(lines[1].split("\t", -1)),
                lines[2]);
    }

    void finish() {
        finishOnce().requireYes();
    }

    private Harness.Answer finishOnce() {
        if (conclusion == null) {
            controlOnce();
            conclusion = harness.ask("finish");
            orders = harness.listen().text().lines().map(Order::parse).toList();
        }
        return conclusion;
    }

    void require(String property, Predicate<Order> holds) {
        finishOnce();
        if (orders.isEmpty()) {
            throw new AssertionError("INCONCLUSIVE " + property + ": no order came to rest");
        }
        List<Order> broken = orders.stream().filter(holds.negate()).toList();
        if (!broken.isEmpty()) {
            throw new AssertionError("VIOLATED " + property + " by " + broken.size() + " of " + orders.size()
                    + " orders, such as " + broken.get(0));
        }
    }

    void close() {
        harness.close();
    }
}
