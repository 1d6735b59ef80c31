package dev.chargeonce.postgres.clock;

import dev.chargeonce.runtime.RuntimeKind;
import org.junit.jupiter.api.Tag;

@Tag("containers")
class PostgresClockInContainersTest extends PostgresClockInAnyRuntime {
    @Override
    protected RuntimeKind runtime() {
        return RuntimeKind.CONTAINERS;
    }
}
