package dev.chargeonce.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole systems with fixed addresses, or with a way around the wire. Those in Node need network namespaces. */
@Tag("matrix")
class NetworkIT {
    private static final String LOST_REPLY = "faults: [{do: lose-reply, at: call charge}]";
    private static final String DATABASE = "DATABASE: ${postgres.url}";
    private static final String FIXED_DATABASE = "DATABASE: postgres://baker:rye-4-all@localhost:5432/bakery";

    @TempDir
    Path folder;

    @BeforeAll
    static void install() throws Exception {
        Bakery.install();
    }

    @Test
    void aSecondGatewayGetsNothingAndTheRunNamesIt() throws Exception {
        try (ServerSocketChannel second =
                ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
            String address = "127.0.0.1:" + second.socket().getLocalPort();

            Bakery.in(folder, "card", "fails-over")
                    .with("BANK_KEY:", "OTHER_BANK: http://" + address + "\n      BANK_KEY:")
                    .run(LOST_REPLY)
                    .endsWith(3, "bakery went around the wire: it tried to connect to " + address);

            second.configureBlocking(false);
            assertThat(second.accept()).isNull();
        }
    }

    @Test
    void aServiceThatIsToldNoAddressHolds() throws Exception {
        Bakery.in(folder, "card+events", "none")
                .with(DATABASE, FIXED_DATABASE)
                .with("database: bakery", "database: bakery\n    login: {user: baker, password: rye-4-all}")
                .with("${gateway.url}", "https://bank.example.test")
                .with("${kafka.bootstrap}", "localhost:9092")
                .with("\nflows:", "\nhosts: {bank.example.test: gateway, localhost: kafka}\nflows:")
                .run(LOST_REPLY)
                .endsWith(0, "fault fired in 1 of 1 cases");
    }

    @Test
    void aLoginThatTheFileDoesNotStateIsNamed() throws Exception {
        Bakery.in(folder, "card", "none")
                .with(DATABASE, FIXED_DATABASE)
                .launch("trace")
                .endsWith(3, "bakery connected to postgres with no password that the server knows");
    }

    @ParameterizedTest
    @ValueSource(strings = {"stripe", "toss"})
    void theShopPaysAtItsProvidersOwnAddress(String gateway) throws Exception {
        Launch.withStack("run", "gateway-timeout", "--set=gatewayUrl=fixed", "--set=gateway=" + gateway)
                .endsWith(0, "HELD");
    }
}
