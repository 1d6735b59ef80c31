package dev.chargeonce.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("examples")
class NodeExampleIT {
    private static final Path EXAMPLE = Launch.ROOT.resolve("examples/node");

    @BeforeAll
    static void install() throws Exception {
        Launch.npmInstall(EXAMPLE);
    }

    private static Launch explore(String form) throws Exception {
        return Launch.withStack(
                "explore", "--fail-fast", "--system=" + EXAMPLE.resolve("chargeonce.yaml"), "--set=form=" + form);
    }

    @Test
    void exploreFindsThatASecondConfirmIsTakenForADecline() throws Exception {
        Launch run = explore("faulty");

        assertThat(run.exitCode()).as(run.output()).isOne();
        assertThat(run.output()).contains("is undone but the customer has paid");
        assertThat(run.result().at("/findings/0/faults").asInt()).isOne();
        String replay = run.folder().resolve("replays/1.yaml").toString();
        assertThat(Launch.withStack("replay", replay, "--times=2").output()).contains("reproduced 2 of 2");
        assertThat(Launch.withStack("replay", replay, "--set=form=fixed").exitCode())
                .isZero();
    }

    @Test
    void theFixedFormHolds() throws Exception {
        Launch run = explore("fixed");

        assertThat(run.exitCode()).as(run.output()).isZero();
        assertThat(run.result().get("coverage").fieldNames())
                .toIterable()
                .contains(
                        "orders commit delete:outbox",
                        "orders commit update:orders",
                        "orders serve PUT /orders/{id}/status");
    }
}
