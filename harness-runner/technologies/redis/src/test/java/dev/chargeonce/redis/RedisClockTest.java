package dev.chargeonce.redis;

import dev.chargeonce.runtime.RuntimeKind;
import org.junit.jupiter.api.Tag;

@Tag("installed-servers")
class RedisClockTest extends RedisClockInAnyRuntime {
    @Override
    protected RuntimeKind runtime() {
        return RuntimeKind.LOCAL;
    }
}
