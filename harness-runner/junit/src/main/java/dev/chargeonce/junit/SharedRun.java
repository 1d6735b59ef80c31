package dev.chargeonce.junit;

import java.util.List;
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
