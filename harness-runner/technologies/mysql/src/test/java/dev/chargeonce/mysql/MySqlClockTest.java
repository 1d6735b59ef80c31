package dev.chargeonce.mysql;

import dev.chargeonce.runtime.RuntimeKind;
import org.junit.jupiter.api.Tag;

@Tag("installed-servers")
class MySqlClockTest extends MySqlClockInAnyRuntime {
    @Override
    protected RuntimeKind runtime() {
        return RuntimeKind.LOCAL;
    }
}
