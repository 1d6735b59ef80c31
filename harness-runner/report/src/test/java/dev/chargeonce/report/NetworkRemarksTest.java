package dev.chargeonce.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.history.CheckableFacts;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Policy;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class NetworkRemarksTest {
    @Test
    void aNetworkThatWasOnlyWatchedIsSaidOnceForEachService() {
        var facts = new CheckableFacts(true, true, true, true, List.of(), List.of(), false, Set.of(), Policy.NONE);
        History history = new History(List.of(
                new Event.RunStarted(0, Event.FORMAT, 1, "local", "shop.yaml", Map.of(), facts, null, null),
                new Event.NetworkUnseen(1, "shop", false, "only Linux has network namespaces"),
                new Event.NetworkUnseen(2, "shop", false, "only Linux has network namespaces"),
                new Event.NetworkUnseen(3, "mailer", true, "it has no probe")));

        assertThat(Headline.exits(history))
                .satisfiesExactly(
                        shop -> assertThat(shop).contains("the network of shop was only watched", "only Linux"),
                        mailer -> assertThat(mailer).contains("the network of mailer was closed", "no probe"));
    }
}
