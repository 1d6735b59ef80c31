package dev.chargeonce.explore.tactic;

import dev.chargeonce.fault.ErrorCodes;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.Hold;
import dev.chargeonce.fault.Peer;
import dev.chargeonce.fault.ServerRole;
import dev.chargeonce.fault.kind.FailTable;
import dev.chargeonce.fault.kind.ReadOnly;
import dev.chargeonce.history.StepKind;
import java.util.List;
import java.util.stream.Stream;

/** A database is up, and refuses part of what it is asked: all writes, or all that touches one table. */
record DatabaseOutages(SystemSteps steps) {
    Stream<Candidate> candidates(List<FlowStep> where) {
        List<FlowStep> recorded = where.stream()
                .filter(step -> step.kind() == StepKind.COMMIT
                        || steps.storesToRecord(step).contains(ServerRole.DATABASE))
                .toList();
        return Stream.concat(
                recorded.stream().flatMap(this::readOnly),
                steps.tables().entrySet().stream()
                        .flatMap(own -> own.getValue().stream().flatMap(table -> failing(own.getKey(), table))));
    }

    /** A failover strikes one server, and is all the same to a system that has only one. */
    private Stream<Candidate> readOnly(FlowStep step) {
        return databases()
                .map(database -> step.candidate(
                                Outages.SCENARIO, ", of " + database, forAWhile(step.fault(new ReadOnly(database))))
                        .asOutage());
    }

    /** From the first commit that writes it or, for a table that is only read or polled, from the service's first step. */
    private Stream<Candidate> failing(String service, String table) {
        return Stream.concat(
                        steps.all().stream()
                                .filter(step -> step.entry().tables().contains(table)),
                        steps.firstOfEachService(any -> true).stream())
                .filter(step -> step.service().equals(service))
                .limit(1)
                .flatMap(step -> databases().flatMap(database -> failing(step, database, table)));
    }

    private Stream<Candidate> failing(FlowStep step, Peer database, String table) {
        String where = ", " + table + " of " + database;
        Fault all = forAWhile(step.fault(new FailTable(database, table, false, ErrorCodes.PASSING)));
        Fault writes = all.doing(new FailTable(database, table, true, ErrorCodes.LASTING));
        return Stream.of(
                        step.candidate(Outages.SCENARIO, where, all),
                        step.candidate(Outages.SCENARIO, where + ", its writes", writes)
                                .thatMayPark())
                .map(form -> form.as(FailTable.KIND.label()).asOutageOf(table));
    }

    private Stream<Peer> databases() {
        return steps.shape().serversInOrder().stream()
                .filter(server -> server.role() == ServerRole.DATABASE)
                .map(server -> new Peer(server.name()));
    }

    private Fault forAWhile(Fault fault) {
        return fault.held(Hold.of(steps.shape().retryBudget()));
    }
}
