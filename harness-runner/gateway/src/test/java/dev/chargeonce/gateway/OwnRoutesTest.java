package dev.chargeonce.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.chargeonce.gateway.LedgerEntry.Kind;
import dev.chargeonce.history.AmountUnit;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OwnRoutesTest {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final RecordedLedger ledger = new RecordedLedger();
    private final Gateway gateway = Gateway.start(
            new GatewaySettings(
                    "stripe",
                    null,
                    "",
                    List.of(
                            route("POST", "/holds", "authorize", false, "$.order.id"),
                            route("POST", "/holds/{order}/capture", "capture", false, "{order}"),
                            route("POST", "/holds/{order}/refunds", "refund", false, "{order}"),
                            route("GET", "/holds/{order}", "lookup", false, "{order}"),
                            route("POST", "/points", "points", false, null),
                            route("DELETE", "/points", "points", true, null))),
            ledger);

    private static OwnRoute route(String method, String path, String does, boolean undoes, String of) {
        var answer = new OwnRoute.Answer(200, Json.parse("[\"${status}\", \"${amount}\", \"${$.order.id}\"]"));
        return new OwnRoute(
                "system.yaml:1",
                method,
                path,
                does,
                undoes,
                "$.total",
                null,
                of,
                "$.requestId",
                does.equals("refund")
                        ? Set.of("idempotencyKey")
                        : does.equals("authorize") ? Set.of() : Set.of("amount", "idempotencyKey"),
                Map.of(),
                answer,
                answer,
                AmountUnit.MINOR,
                null);
    }

    private static String call(InetSocketAddress server, String method, String path, String body) throws Exception {
        var request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.getPort() + path))
                .header("Idempotency-Key", "always-the-same")
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        HttpResponse<String> reply = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        return reply.statusCode() + " " + reply.body();
    }

    private String call(String method, String path, String body) throws Exception {
        return call(gateway.address(), method, path, body);
    }

    @AfterEach
    void stop() {
        gateway.close();
    }

    @Test
    void aPaymentGoesByTheCallersOwnNameAndKeepsItsLimits() throws Exception {
        assertThat(call(
                        "POST",
                        "//holds",
                        "{\"requestId\": 1, \"currency\": 978, \"total\": 100.00, \"order\": {\"id\": \"o1\"}}"))
                .isEqualTo("200 [\"authorized\",100,\"o1\"]");
        assertThat(call("POST", "/holds/o1/capture", "")).startsWith("200");
        assertThat(call("POST", "/holds/o1/refunds", "total=60")).startsWith("200");
        assertThat(call("POST", "/holds/o1/refunds", "total=60")).startsWith("400");
        assertThat(call("GET", "/holds/o1", "")).contains("refunded");
        assertThat(call("GET", "/holds/o2", "")).startsWith("404");

        assertThat(ledger.moved)
                .extracting(LedgerEntry::kind, entry -> entry.amount().units().longValueExact())
                .containsExactly(tuple(Kind.AUTHORIZATION, 100L), tuple(Kind.CAPTURE, 100L), tuple(Kind.REFUND, 60L));
        assertThat(ledger.stopped).hasSize(1);
        assertThat(ledger.moved).extracting(LedgerEntry::currency).containsOnly("EUR");
    }

    @Test
    void aCallThatLacksADeclaredPlaceMovesNothingAndIsReported() throws Exception {
        assertThat(call("POST", "/holds/o1/refunds", "sum=60")).startsWith("400");
        // It has a key, but not where the route looks for one.
        assertThat(call("POST", "/holds", "{\"total\": 1, \"order\": {\"id\": \"o1\"}}"))
                .startsWith("400");

        assertThat(ledger.missingPlaces).containsExactly("$.total", "$.requestId");
        assertThat(ledger.moved).isEmpty();
    }

    @Test
    void onlyTheDeclaredKeyMakesARepeatHarmless() throws Exception {
        for (String body : List.of("", "", "requestId=a", "requestId=a")) {
            call("POST", "/points", body);
        }
        call("DELETE", "/points", "");

        assertThat(ledger.moved)
                .extracting(LedgerEntry::kind)
                .containsExactly(Kind.EFFECT, Kind.EFFECT, Kind.EFFECT, Kind.UNDO);
        assertThat(gateway.operation("DELETE", "/points", "")).contains("undo-points");
    }

    @Test
    void aStubAnswersFromItsFolderAndNeverForwards(@TempDir Path root) throws Exception {
        Files.writeString(Files.createDirectory(root.resolve("mappings")).resolve("a.json"), """
                {"request": {"url": "/member"}, "response": {"body": "gold"}}""");
        String forwarding = """
                {"request": {"url": "/points"}, "response": {"proxyBaseUrl": "http://127.0.0.1:%d"}}""".formatted(gateway.address().getPort());
        try (Stub stub = new Stub(root, List.of(forwarding), unmatched -> {})) {
            assertThat(call(stub.address(), "GET", "/member", "")).isEqualTo("200 gold");
            assertThat(call(stub.address(), "POST", "/points", "")).startsWith("500");
            assertThat(ledger.moved).isEmpty();
        }
    }
}
