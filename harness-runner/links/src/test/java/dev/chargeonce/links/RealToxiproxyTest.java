package dev.chargeonce.links;

import java.net.URI;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(named = "toxiproxy.url", matches = ".+")
class RealToxiproxyTest extends LinkFaultsContract {
    @Override
    Links start() {
        return Links.through(ToxiproxyServer.at(URI.create(System.getProperty("toxiproxy.url"))), Server.LOOPBACK);
    }
}
