package dev.chargeonce.links;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.chargeonce.links.Server.Connection;
import java.io.IOException;
import java.net.ConnectException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EmbeddedFaultsTest extends LinkFaultsContract {
    @Override
    Links start() {
        return Links.embedded(Server.LOOPBACK);
    }

    @Override
    void expectTurnedAway() {
        assertThatThrownBy(() -> server.client(link.address())).isInstanceOf(ConnectException.class);
    }

    @Test
    void resetPeerSendsARealReset() throws IOException {
        toxic("reset_peer", Direction.UPSTREAM, Map.of());
        open.client().send("lost");
        assertThatThrownBy(open.client().socket.getInputStream()::read).hasMessageContaining("reset");
    }

    @Test
    void heldBytesOutliveAClientThatDiedWithAReset() throws IOException {
        Healing healing = faults.partition(link.name(), Direction.UPSTREAM, true);
        open.client().send("commit");
        await().until(() -> link.bytesFromClients() == "pingcommit".length());
        open.client().socket.setSoLinger(true, 0);
        open.client().close();
        open.server().expectSilence();
        healing.close();
        open.server().expect("commit");
        open.server().expectClosed();
    }

    @Test
    void aLinkKeepsItsPortThroughQuickCuts() throws IOException {
        for (int cut = 0; cut < 20; cut++) {
            Healing healing = faults.cut(link.name());
            expectTurnedAway();
            healing.close();
        }
        connect().expectWorking();
    }

    @Test
    void aFaultThatSomeoneElseResetStillHeals() throws Exception {
        Healing partition = faults.partition(link.name(), Direction.BOTH, true);
        Healing cut = faults.cut(link.name());
        new Api(links.controlUrl()).send("POST", "/reset", "");
        connect().expectWorking();
        partition.close();
        cut.close();
        connect().expectWorking();
    }

    @Test
    void anUpdateReachesBytesThatAreAlreadyHeld() throws Exception {
        var api = new Api(links.controlUrl());
        String toxics = "/proxies/payment-postgres/toxics";
        api.send("POST", toxics, "{'name': 'slow', 'type': 'latency', 'attributes': {'latency': 3600000}}");
        open.server().send("held");
        open.client().expectSilence();
        api.send("PATCH", toxics + "/slow", "{'attributes': {'latency': 1}}");
        open.client().expect("held");
    }

    @Test
    void theSeedFixesWhichConnectionsAToxicTouches() throws Exception {
        assertThat(survivors(7)).contains(true, false).isEqualTo(survivors(7)).isNotEqualTo(survivors(8));
    }

    private List<Boolean> survivors(long seed) throws Exception {
        try (var seeded = Links.embedded(Server.LOOPBACK, seed)) {
            Link half = seeded.open("half", server.upstream(), Relay.PLAIN);
            new Api(seeded.controlUrl())
                    .send("POST", "/proxies/half/toxics", "{'type': 'limit_data', 'toxicity': 0.5}");
            var survived = new ArrayList<Boolean>();
            for (int count = 0; count < 16; count++) {
                Connection connection = server.connect(half.address());
                connection.server().send("x");
                survived.add(connection.client().socket.getInputStream().read() == 'x');
            }
            return survived;
        }
    }
}
