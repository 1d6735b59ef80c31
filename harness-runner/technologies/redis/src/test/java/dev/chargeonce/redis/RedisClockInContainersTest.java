package dev.chargeonce.redis;

import dev.chargeonce.runtime.RuntimeKind;
import org.junit.jupiter.api.Tag;

@Tag("containers")
class RedisClockInContainersTest extends RedisClockInAnyRuntime {
    @Override
    protected RuntimeKind runtime() {
        return RuntimeKind.CONTAINERS;
    }
}
