package dev.chargeonce.engine.inject;

import dev.chargeonce.api.server.ServerDefinition;
import dev.chargeonce.api.stack.Instance;
import dev.chargeonce.api.step.BrokerRecord;
import dev.chargeonce.api.step.GatewayStep;
import org.jspecify.annotations.Nullable;

/** What a fault's step points to: its instance and, where it has them, its server and its record. */
record Target(
        Instance instance,
        @Nullable ServerDefinition server,
        @Nullable BrokerRecord record,
        GatewayStep atGateway) {}
