package dev.chargeonce.links.toxic;

import java.nio.ByteBuffer;

/** Where the bytes of one direction go next. */
interface Sink {
    void accept(ByteBuffer bytes);

    /** No more bytes will come. */
    void end();
}
