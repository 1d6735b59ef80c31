package dev.chargeonce.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chargeonce.deployment.Technologies;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.input.Document;
import dev.chargeonce.scenario.ScenarioFile;
import dev.chargeonce.system.SystemFileReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import org.junit.jupiter.api.Test;

/** Drawing and shrinking, against a harness that only reads each workload as the real one does. */
class WorkloadsTest {
    private static final SystemShape SHOP = SystemFileReader.read(
                    Path.of("../../system-under-test/shop.yaml"), Map.of("races", "on"), Technologies.kinds())
            .shape();
    private static final Workloads.Trial HELD = new Workloads.Trial(true, true, Set.of(), "");

    private final List<String> sent = new ArrayList<>();

    private static Arbitrary<Workload> workloads() {
        Arbitrary<Operation> operations = Arbitraries.of("a", "b")
                .flatMap(order -> Arbitraries.of(
                        Operation.order(order, "pay"),
                        Operation.scarceOrder(order, "declined"),
                        Operation.repeat(order).atOnce(),
                        Operation.await(order)))
                .filter(operation -> !operation.toString().contains("'a', 'flow': 'declined'"));
        Arbitrary<Operation> ofPaid =
                Arbitraries.of(Operation.refund("a", 30), Operation.cancel("a"), Operation.repeatRefund("a"));
        Arbitrary<Fault> faults = Arbitraries.of("lose-reply", "kill-after")
                .map(action -> Fault.of(action).at("call charge"));
        return Combinators.combine(
                        Arbitraries.oneOf(operations, ofPaid).list().ofMaxSize(20),
                        faults.list().ofMaxSize(2))
                .as((list, some) -> Workload.of(list).under(some));
    }

    private Function<String, Workloads.Trial> harness(Function<String, Workloads.Trial> verdict) {
        return text -> {
            sent.add(text);
            ScenarioFile.read("own", Document.parse("own", text), SHOP);
            return verdict.apply(text);
        };
    }

    private static Workloads.Trial failsAtACancelAfterARefund(String text) {
        return text.matches("(?s).*\\{'refund'.*\\{'cancel'.*")
                ? new Workloads.Trial(false, true, Set.of("fits-model"), "too much went back")
                : HELD;
    }

    @Test
    void aFailureShowsTheShrunkWorkloadAndTheSeed() {
        Workloads own = Workloads.from(workloads()).tries(200);

        assertThatThrownBy(() -> own.check("own", 1, harness(WorkloadsTest::failsAtACancelAfterARefund)))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("-Dchargeonce.seed=1")
                .hasMessageEndingWith("""
                        shrunk to:

                        workload:
                          - {'order': 'a', 'flow': 'pay'}
                          - {'refund': 'a', 'percent': '30'}
                          - {'cancel': 'a'}
                        each: scenario
                        faults: []

                        too much went back""");
    }

    @Test
    void shrinkingEndsWithItsBudget() {
        Workloads own = Workloads.from(workloads()).tries(200).shrinkingFor(Duration.ZERO);

        assertThatThrownBy(() -> own.check("own", 1, harness(WorkloadsTest::failsAtACancelAfterARefund)))
                .hasMessageContaining("until the time ran out")
                .hasMessageContaining(sent.get(sent.size() - 1));
    }

    @Test
    void aSeedFixesTheWorkloads() {
        assertThat(Workloads.from(workloads()).check("own", 7, harness(any -> HELD)))
                .startsWith("own: 20 workloads held");
        Workloads.from(workloads()).check("own", 7, harness(any -> HELD));

        assertThat(sent.subList(0, 20)).isEqualTo(sent.subList(20, 40));
        assertThat(Set.copyOf(sent)).hasSizeGreaterThan(10);
    }

    @Test
    void workloadsThatProveNothingFail() {
        Workloads own = Workloads.from(workloads());

        assertThatThrownBy(() -> own.check("own", 1, any -> new Workloads.Trial(true, false, Set.of(), "")))
                .hasMessageContaining("in no workload did the faults fire");
        assertThatThrownBy(() -> own.check("own", 1, any -> new Workloads.Trial(false, true, Set.of(), "no stack")))
                .hasMessageStartingWith("INCONCLUSIVE")
                .hasMessageEndingWith("no stack");
        assertThatThrownBy(() -> Workloads.from(Arbitraries.just(Workload.of(List.of(Operation.cancel("a")))))
                        .check("own", 1, any -> HELD))
                .hasMessageContaining("place no order");
    }
}
