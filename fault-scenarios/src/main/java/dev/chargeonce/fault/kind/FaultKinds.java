package dev.chargeonce.fault.kind;

import dev.chargeonce.fault.FaultKind;
import dev.chargeonce.input.Names;
import java.util.List;
import java.util.stream.Stream;

/** Every kind of fault. A new one is added here. */
public final class FaultKinds {
    /** In the order in which reports list them. */
    public static final List<FaultKind> ALL = Stream.of(
                    List.of(Lose.REQUEST, Lose.REPLY, Refuse.REJECT, Refuse.FAIL_AFTER, Delay.REQUEST, Delay.REPLY),
                    List.of(Duplicate.KIND, ResendWebhook.KIND, Inject.KIND, Expire.KIND, Overlap.KIND, ForgetKey.KIND),
                    AnswerOddly.KINDS,
                    List.of(FailStatement.KIND, ReadOnly.KIND, FailTable.KIND),
                    List.of(Kill.BEFORE, Kill.AFTER, Pause.KIND, Partition.KIND, Cut.KIND),
                    Toxic.KINDS,
                    List.of(Crash.KIND, SkewClock.KIND, Rewind.KIND, StartInstance.KIND, Operate.KIND),
                    List.of(RepeatOrder.AT_ONCE, RepeatOrder.IN_TURN, OtherBody.KIND, Twin.KIND))
            .flatMap(List::stream)
            .toList();

    private FaultKinds() {}

    /** The kind that a person typed. */
    public static FaultKind named(String typed) {
        List<String> labels = ALL.stream().map(FaultKind::label).toList();
        return ALL.get(labels.indexOf(Names.require("action", typed.strip(), labels)));
    }
}
