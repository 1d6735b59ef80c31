package dev.chargeonce.mysql.server;

import dev.chargeonce.api.server.ServerDefinition;
import dev.chargeonce.input.BadInput;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The options that the server has in every runtime. Those that only some servers know begin with "loose". */
final class ServerOptions {
    private static final List<String> OURS = List.of(
            "server-id=1",
            "log-bin=binlog",
            "binlog-format=ROW",
            "binlog-row-image=FULL",
            "binlog-row-metadata=FULL",
            "loose-binlog-transaction-compression=OFF",
            "loose-log-bin-compress=OFF",
            "loose-binlog-legacy-event-pos=ON",
            // Without it, a binlog makes the server refuse functions that are not declared deterministic.
            "loose-log-bin-trust-function-creators=ON",
            // Both logs are written before a commit is answered, so it survives SIGKILL. Only a power cut would need
            // fsync.
            "innodb-flush-log-at-trx-commit=2",
            "sync-binlog=0",
            "loose-innodb-flush-method=nosync",
            "loose-debug-no-sync",
            "loose-innodb-use-native-aio=OFF",
            "loose-innodb-log-file-size=16M",
            "loose-mysql-native-password=ON",
            "loose-mysqlx=OFF",
            // Otherwise SYSDATE() would be the one function that ignores the time which a session is told.
            "sysdate-is-now",
            "skip-name-resolve",
            "character-set-server=utf8mb4",
            "max-allowed-packet=64M",
            "max-connections=300");

    /** A data folder is made for one value of each, and works with no other. */
    private static final List<String> OF_THE_DATA_FOLDER =
            List.of("--lower-case-table-names=", "--innodb-page-size=", "--loose-innodb-log-file-size=");

    /** The harness must decide where the server lives and listens, and must see all of its binlog. */
    private static final Pattern RESERVED = Pattern.compile(
            "(?:loose-)?(?:datadir|bind-address|port|socket|pid-file|init-file|binlog-do-db|binlog-ignore-db)");

    private ServerOptions() {}

    /** The server takes the last value that it gets for an option. */
    static List<String> of(ServerDefinition definition) {
        List<String> options = new ArrayList<>(OURS);
        definition.settings().forEach((name, value) -> {
            String option = name.replace('_', '-');
            if (RESERVED.matcher(option).matches()) {
                throw new BadInput(definition.place() + ": the setting '" + name + "' is the harness's own to make");
            }
            options.add(option + "=" + value);
        });
        return options.stream().map(option -> "--" + option).toList();
    }

    static List<String> ofTheDataFolder(List<String> options) {
        return options.stream()
                .filter(option -> OF_THE_DATA_FOLDER.stream().anyMatch(option::startsWith))
                .toList();
    }
}
