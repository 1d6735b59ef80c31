package dev.chargeonce.postgres.clock;

import dev.chargeonce.runtime.RuntimeKind;

class PostgresClockTest extends PostgresClockInAnyRuntime {
    @Override
    protected RuntimeKind runtime() {
        return RuntimeKind.LOCAL;
    }
}
