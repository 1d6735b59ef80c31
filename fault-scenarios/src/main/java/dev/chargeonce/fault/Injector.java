package dev.chargeonce.fault;

import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The primitives that faults are made of. The engine implements them for one fault, whose step, moment, hold and repeat
 * it already knows.
 *
 * @param <S> the engine's own form of a strike
 */
public interface Injector<S> {
    /** The records that the harness can produce after the pattern of one of the system's. */
    enum Injected {
        COPY,
        NEW_ID,
        UNREADABLE
    }

    /** What the client can do once its order has been accepted. */
    interface Client {
        void repeatOrder();

        void sendOtherBody();

        void sendTwin();
    }

    /** Drops the message, and cuts its connection. */
    S drop(Side side);

    /** Answers with an error, in place of the server or of its reply. */
    S refuse(Side side, String error);

    /** Has the database answer a statement with an error, and leave its transaction as that error does. */
    S failStatement(String error);

    /** For as long as the fault's hold says, writes, locking reads and the commits of writes fail, for every service. */
    S makeReadOnly(Peer database);

    /** The same for what touches a table. With no table named, it is those of the fault's statement. */
    S failTable(Peer database, @Nullable String table, boolean onlyWrites, String error);

    S sendTwice();

    /** Holds the message for as long as the fault's hold says. */
    S delay(Side side);

    /** Removes the keys to which the step gave a time to live, and then holds its reply as the fault's hold says. */
    S expireKeys();

    /** Produces a record once the step is acknowledged, so that it can never stand in for one that the system lost. */
    S produce(Injected record);

    /** Holds the message, kills its process, and drops the message. */
    S kill(Side side, Restart restart);

    /** Holds a delivery, hands it over, and kills its process at once. */
    S killOnDelivery(Restart restart);

    S pause();

    S crash(Peer node, Restart restart);

    S partition(Peer link, Direction direction, boolean holdBytes);

    S cut(Peer link);

    /** {@code type} and {@code attributes} are Toxiproxy's. */
    S toxic(Peer link, String type, Direction direction, Map<String, Long> attributes);

    /** Has the gateway give this answer to the call. It decides, or catches up, when the fault's hold ends. */
    S answerOddly(GatewayAnswer answer);

    S forgetKey();

    S resendWebhook();

    /** A negative skew sets the clock back. With {@code ofRival}, it is that of another instance of the step's service. */
    S skewClock(Duration skew, boolean ofRival);

    S rewindOffsets();

    S startInstance();

    S operate(String operation);

    /** Holds a step of the first request of the flow's race, while the second is answered or, further, comes to rest. */
    S overlap(boolean untilAtRest);

    S sendOrderAtOnce(int copies);

    /** {@code copies} counts the order itself, and is only for the report. */
    S afterOrder(int copies, Consumer<Client> misbehaviour);
}
