package dev.chargeonce.mysql;

import dev.chargeonce.runtime.RuntimeKind;
import org.junit.jupiter.api.Tag;

@Tag("containers")
class MySqlClockInContainersTest extends MySqlClockInAnyRuntime {
    @Override
    protected RuntimeKind runtime() {
        return RuntimeKind.CONTAINERS;
    }
}
