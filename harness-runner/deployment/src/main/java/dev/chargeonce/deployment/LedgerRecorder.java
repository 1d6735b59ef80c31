package dev.chargeonce.deployment;

import dev.chargeonce.api.RunFailure;
import dev.chargeonce.api.stack.TestbedListener;
import dev.chargeonce.gateway.GatewayListener;
import dev.chargeonce.gateway.LedgerEntry;
import dev.chargeonce.gateway.OddAnswer;
import dev.chargeonce.gateway.OwnRoute;
import dev.chargeonce.history.Event.Money;
import dev.chargeonce.history.Ids;
import dev.chargeonce.history.Secrets;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Copies the gateway's ledger into the history. */
record LedgerRecorder(TestbedListener listener, OddAnswerRequests oddAnswers, boolean byAmount)
        implements GatewayListener {

    @Override
    public void moved(LedgerEntry entry) {
        record(entry, null);
    }

    @Override
    public void stopped(LedgerEntry attempt, String reason) {
        record(attempt, reason);
    }

    @Override
    public void declined(LedgerEntry attempt) {
        // No money moved, and the step already shows that the call failed.
    }

    @Override
    public void oddAnswerGiven(OddAnswer answer, String tag) {
        oddAnswers.given(tag);
    }

    @Override
    public void unknownRoute(String method, String path) {
        listener.trouble("the gateway got " + method + " " + path
                + ", a route that it lacks, so its ledger may be incomplete; declare it under the gateway's 'routes'");
    }

    @Override
    public void missingPlace(OwnRoute route, String field, String place) {
        listener.fail(new RunFailure(route.declaredAt() + ": a call of " + route.method() + " " + route.path()
                + " has no " + place + ", where the route looks for its '" + field
                + "'. Mend that or, if a call may leave it out, add 'optional: [" + field + "]'"));
    }

    private void record(LedgerEntry entry, @Nullable String stoppedBy) {
        boolean opens = entry.kind() == LedgerEntry.Kind.CHARGE || entry.kind() == LedgerEntry.Kind.AUTHORIZATION;
        Set<String> ids = Ids.in(entry.requestText() + " " + entry.id());
        if (byAmount && (opens || entry.parentId() == null)) {
            ids.add(Ids.ofAmount(entry.amount()));
        }
        Money.Kind kind = Money.Kind.valueOf(entry.kind().name());
        listener.moneyMoved(now -> new Money(
                now,
                kind,
                entry.id(),
                entry.parentId(),
                entry.amount(),
                entry.idempotencyKey(),
                Secrets.disguise(ids),
                stoppedBy,
                entry.effect(),
                entry.currency()));
    }
}
