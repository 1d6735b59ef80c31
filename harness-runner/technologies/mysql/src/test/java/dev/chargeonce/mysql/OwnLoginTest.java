package dev.chargeonce.mysql;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chargeonce.api.server.ServerDefinition;
import dev.chargeonce.runtime.node.Ports;
import dev.chargeonce.technology.ServerAdapter;
import dev.chargeonce.technology.ServerSetup;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("installed-servers")
class OwnLoginTest {
    @Test
    void servicesLogInWithAccountsOfTheirOwnEvenIfOneIsTheHarnesss() throws SQLException {
        MySql mysql = new MySql();
        Map<String, String> logins = Map.of("root", "r@ot%s;1", "shop", "sh;p%d#2");
        var definition = new ServerDefinition("own", mysql.kind(), "system.yaml:3", null, Map.of(), List.of("books"));

        try (ServerAdapter server = mysql.open(new ServerSetup(
                definition, Shop.SERVER.stack(), Shop.SERVER.knownDatabases(), any -> Ports.loopback(1), logins))) {
            server.node().start();
            server.prepare();
            String url = server.placeholders(server.node().address(), "books").get("mariadbUrl");

            for (Map.Entry<String, String> login : logins.entrySet()) {
                try (Connection connection = DriverManager.getConnection(url, login.getKey(), login.getValue());
                        Statement statement = connection.createStatement()) {
                    statement.execute("create table of_" + login.getKey() + " (id int)");
                }
            }
            assertThatThrownBy(() -> DriverManager.getConnection(url, "shop", "wrong"))
                    .hasMessageContaining("Access denied");
            server.node().kill();
        }
    }
}
