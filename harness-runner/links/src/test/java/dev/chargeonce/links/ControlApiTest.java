package dev.chargeonce.links;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chargeonce.links.Api.Answer;
import dev.chargeonce.links.Server.Connection;
import eu.rekawek.toxiproxy.ToxiproxyClient;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ControlApiTest {
    @AutoClose
    private final Server server = new Server();

    @AutoClose
    private final Links links = Links.embedded(Server.LOOPBACK);

    private final Api api = new Api(links.controlUrl());
    private final String upstream = NetUtil.toSocketAddressString(server.address());

    @Test
    void repliesAsToxiproxyDid() throws Exception {
        List<String> exchanges;
        try (InputStream recorded = getClass().getResourceAsStream("/toxiproxy-exchanges.jsonl")) {
            exchanges = new String(recorded.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .toList();
        }
        assertThat(exchanges).isNotEmpty();
        String listen = "127.0.0.1:" + Server.freePort();
        for (String line : exchanges) {
            JsonNode exchange = Api.JSON.readTree(line.replace("127.0.0.1:26001", listen)
                    .replace("127.0.0.1:26000", upstream)
                    .replace("\"Logger\": {}, ", ""));
            Answer answer = api.send(
                    exchange.get("method").asText(),
                    exchange.get("path").asText(),
                    exchange.get("body").isNull() ? "" : exchange.get("body").toString());
            assertThat(answer.status())
                    .as(line)
                    .isEqualTo(exchange.get("status").asInt());
            assertThat(answer.json()).as(line).isEqualTo(exchange.get("reply"));
        }
    }

    @Test
    void aUsersProxyCarriesTrafficAndCanBeRepointedAndDeleted() throws Exception {
        InetSocketAddress listen =
                listenOf(api.send("POST", "/proxies", "{'name': 'own', 'upstream': '" + upstream + "'}")
                        .json());
        Connection first = server.connect(listen);
        first.expectWorking();
        try (var other = new Server()) {
            api.send("PATCH", "/proxies/own", "{'upstream': '" + NetUtil.toSocketAddressString(other.address()) + "'}");
            first.client().expectClosed();
            other.connect(listen).expectWorking();
        }
        api.send("DELETE", "/proxies/own", "");
        assertThatThrownBy(() -> server.client(listen)).isInstanceOf(ConnectException.class);
    }

    @Test
    void populateKeepsWhatIsTheSameAndReplacesWhatDiffers() throws Exception {
        String body =
                "[{'name': 'a', 'listen': '127.0.0.1:" + Server.freePort() + "', 'upstream': '" + upstream + "'}]";
        Answer created = api.send("POST", "/populate", body);
        assertThat(created.status()).isEqualTo(201);
        Connection connection = server.connect(listenOf(created.json().at("/proxies/0")));

        assertThat(api.send("POST", "/populate", body)).isEqualTo(created);
        connection.expectWorking();

        Answer replaced = api.send("POST", "/populate", "[{'name': 'a', 'upstream': 'localhost:1', 'enabled': false}]");
        assertThat(replaced.json().at("/proxies/0/upstream").asText()).isEqualTo("localhost:1");
        connection.client().expectClosed();
    }

    @Test
    void toxiproxyJavaReadsTheVersion() throws IOException {
        assertThat(new ToxiproxyClient(api.url().getHost(), api.url().getPort()).version())
                .contains("2.12.0");
    }

    @Test
    void browsersAreRefused() throws Exception {
        String body = "{'name': 'a', 'upstream': '" + upstream + "'}";
        assertThat(api.send("POST", "/proxies", body, "User-Agent", "Mozilla/5.0")
                        .status())
                .isEqualTo(403);
        assertThat(api.get("/proxies")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            POST   | /proxies           | {'name': 'a', 'listen': '0.0.0.0:0', 'upstream': 'localhost:1', 'enabled': false} | 400 | only loopback
            POST   | /proxies           | {'name': 'a', 'listen': ':0', 'upstream': 'localhost:1', 'enabled': false} | 400 | host:port
            POST   | /proxies           | {'name': 'a', 'upstream': 'localhost:99999'}        | 400 | no valid port
            POST   | /proxies           | {                                                   | 400 | bad request body
            POST   | /proxies           | null                                                | 400 | bad request body
            POST   | /populate          | [{'name': 'a', 'upstream': 'localhost:1'}, null]    | 400 | name at proxy 2
            POST   | /populate          | [{'name': 'db', 'upstream': 'localhost:1'}]         | 409 | cannot be replaced
            PATCH  | /proxies/db        | {'upstream': 'localhost:1'}                         | 409 | cannot be re-pointed
            PATCH  | /proxies/db        | {'listen': '127.0.0.1:0'}                           | 409 | cannot be re-pointed
            DELETE | /proxies/db        | {}                                                  | 409 | cannot be deleted
            POST   | /proxies/db/toxics | {'type': 'latency', 'attributes': {'latency': 'x'}} | 400 | whole number
            PUT    | /proxies/db        | {}                                                  | 405 | not allowed
            GET    | /nope              | {}                                                  | 404 | not found
            """)
    void aBadRequestIsExplainedAndChangesNothing(String method, String path, String body, int status, String error)
            throws Exception {
        Link link = links.open("db", server.upstream(), Relay.PLAIN);
        JsonNode before = api.get("/proxies");
        Answer answer = api.send(method, path, body);
        assertThat(answer.status()).isEqualTo(status);
        assertThat(answer.json().get("error").asText()).contains(error);
        assertThat(api.get("/proxies")).isEqualTo(before);
        server.connect(link.address()).expectWorking();
    }

    @Test
    void aClientMaySendBackALinksOwnAddresses() throws Exception {
        links.open("db", server.upstream(), Relay.PLAIN);
        ObjectNode link = ((ObjectNode) api.get("/proxies/db")).put("enabled", false);
        assertThat(api.send("POST", "/proxies/db", link.toString()).json()).isEqualTo(link);
    }

    private static InetSocketAddress listenOf(JsonNode proxy) {
        return HostAndPort.resolve(HostAndPort.parse(proxy.get("listen").asText()));
    }
}
