package dev.chargeonce.report;

import static java.util.stream.Collectors.groupingBy;

import dev.chargeonce.history.Event.LeftOut;
import dev.chargeonce.history.History;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The cases of an exploration that did not run, in words. */
final class LeftOutCases {
    private LeftOutCases() {}

    static List<LeftOut> in(History history) {
        return history.all(LeftOut.class).stream()
                .filter(left -> left.count() > 0)
                .toList();
    }

    static List<String> summary(History history) {
        return summary(in(history));
    }

    static List<String> summary(List<LeftOut> cases) {
        return cases.stream()
                .collect(groupingBy(LeftOut::reason, TreeMap::new, Collectors.summingInt(LeftOut::count)))
                .entrySet()
                .stream()
                .map(each -> each.getValue() + " cases " + why(each.getKey()))
                .toList();
    }

    static String why(LeftOut.Reason reason) {
        return switch (reason) {
            case SAME -> "dropped as the same: a lasting outage at a step that is never tried again strikes once";
            case OVER_BUDGET -> "left untried: the budget ran out";
            case STOPPED -> "left untried: the run stopped at its first finding";
            case LIKE_A_FINDING -> "left untried: the same fault at the same step has already left the system stuck";
            case NEVER_FIRED -> "never fired: their steps did not come again";
            case OPTIONAL_STEP -> "never fired: only some orders take their steps";
            case KEY_ONLY_IN_REPLY -> "left untried: they would strike a request whose order only the reply names";
        };
    }
}
