package dev.chargeonce.engine.inject;

import dev.chargeonce.api.stack.NetworkLink;
import dev.chargeonce.api.step.Fate;
import dev.chargeonce.api.step.GatewayStep;
import dev.chargeonce.fault.Direction;
import dev.chargeonce.fault.GatewayAnswer;
import dev.chargeonce.fault.Injector;
import dev.chargeonce.fault.Peer;
import dev.chargeonce.fault.Restart;
import dev.chargeonce.fault.Side;
import dev.chargeonce.history.Labels;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Carries out the primitives of {@link Injector}, for one armed fault. */
record Strikes(ArmedFault armed) implements Injector<Strike> {
    @Override
    public Strike drop(Side side) {
        return new FixedFate(armed, side, Fate.CUT, Labels.of(side) + " LOST");
    }

    @Override
    public Strike refuse(Side side, String error) {
        return new Refuse(armed, side, error, side == Side.REQUEST ? "REJECTED with " : "done, but ANSWERED ");
    }

    @Override
    public Strike failStatement(String error) {
        return new FailStatement(armed, error);
    }

    @Override
    public Strike makeReadOnly(Peer database) {
        return new ReadOnly(armed, database);
    }

    @Override
    public Strike failTable(Peer database, @Nullable String table, boolean onlyWrites, String error) {
        return new FailTable(armed, database, table, onlyWrites, error);
    }

    @Override
    public Strike sendTwice() {
        return new FixedFate(armed, Side.REQUEST, new Fate.Twice(), "sent TWICE at once");
    }

    @Override
    public Strike delay(Side side) {
        return new Delay(armed, side);
    }

    @Override
    public Strike expireKeys() {
        return new Expire(armed);
    }

    @Override
    public Strike produce(Injected record) {
        return at(Side.REPLY, new Inject(armed, record));
    }

    @Override
    public Strike kill(Side side, Restart restart) {
        return new Kill(armed, side, restart, false);
    }

    @Override
    public Strike killOnDelivery(Restart restart) {
        return new Kill(armed, Side.REQUEST, restart, true);
    }

    @Override
    public Strike pause() {
        return new Pause(armed);
    }

    @Override
    public Strike crash(Peer node, Restart restart) {
        return at(Side.REQUEST, new Crash(armed.stack(), node, restart));
    }

    @Override
    public Strike partition(Peer peer, Direction direction, boolean holdBytes) {
        return breakLinks(peer, link -> link.partition(direction, holdBytes));
    }

    @Override
    public Strike cut(Peer peer) {
        return breakLinks(peer, NetworkLink::cut);
    }

    @Override
    public Strike toxic(Peer peer, String type, Direction direction, Map<String, Long> attributes) {
        return breakLinks(peer, link -> link.addToxic(type, direction, attributes));
    }

    @Override
    public Strike answerOddly(GatewayAnswer answer) {
        return new AnswerOddly(armed, answer);
    }

    @Override
    public Strike forgetKey() {
        return at(Side.REPLY, new AskGateway(GatewayStep::forgetKey, "the gateway FORGOT the call's idempotency key"));
    }

    @Override
    public Strike resendWebhook() {
        return at(Side.REPLY, new AskGateway(GatewayStep::resend, "the webhook was SENT AGAIN"));
    }

    @Override
    public Strike skewClock(Duration skew, boolean ofRival) {
        return at(Side.REQUEST, new SkewClock(armed, skew, ofRival));
    }

    @Override
    public Strike rewindOffsets() {
        return at(Side.REPLY, new Rewind(armed));
    }

    @Override
    public Strike startInstance() {
        return at(Side.REQUEST, new StartInstance(armed));
    }

    @Override
    public Strike operate(String operation) {
        return at(Side.REPLY, new Operate(armed, operation));
    }

    @Override
    public Strike overlap(boolean untilAtRest) {
        return new Overlap(armed, untilAtRest);
    }

    @Override
    public Strike sendOrderAtOnce(int copies) {
        return new Resend(armed, copies, copies, client -> {});
    }

    @Override
    public Strike afterOrder(int copies, Consumer<Client> misbehaviour) {
        return new Resend(armed, 1, copies, misbehaviour);
    }

    private Strike breakLinks(Peer peer, Function<NetworkLink, Runnable> breakage) {
        return at(Side.REQUEST, new BreakLink(armed, peer, breakage));
    }

    private Strike at(Side side, StackFault fault) {
        return new StackFaultStrike(armed, side, fault);
    }
}
