package dev.chargeonce.report;

import dev.chargeonce.history.Event.CasePlanned;
import dev.chargeonce.properties.Violation;
import dev.chargeonce.verdict.Judgement;
import java.util.ArrayList;
import java.util.List;

/** A violation, with the case that it came in and the file that runs that case again. */
record Finding(Violation violation, CasePlanned planned, String replayPath) {

    /** Numbered in the order of the cases, so that judging a stored run again names the same files. */
    static List<Finding> allIn(Judgement judgement) {
        List<Finding> findings = new ArrayList<>();
        int files = 0;
        for (Judgement.CaseVerdict verdict : judgement.cases()) {
            String path = verdict.violations().isEmpty() ? "" : "replays/" + ++files + ".yaml";
            verdict.violations().forEach(violation -> findings.add(new Finding(violation, verdict.planned(), path)));
        }
        return findings;
    }
}
