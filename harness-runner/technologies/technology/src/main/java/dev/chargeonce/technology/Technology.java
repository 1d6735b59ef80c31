package dev.chargeonce.technology;

import dev.chargeonce.api.server.ServerKind;
import java.util.OptionalInt;

/** One kind of server. Making one must be cheap, as every command that reads a system file makes them all. */
public interface Technology {
    ServerKind kind();

    /** The port at which a client looks for such a server if it is told nothing else. */
    default OptionalInt usualPort() {
        return OptionalInt.empty();
    }

    /** Makes the server's node in the stack, not yet started. */
    ServerAdapter open(ServerSetup setup);
}
