package dev.chargeonce.gateway;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

class RecordedLedger implements GatewayListener {
    final List<LedgerEntry> moved = new CopyOnWriteArrayList<>();
    final List<LedgerEntry> stopped = new CopyOnWriteArrayList<>();
    final List<LedgerEntry> declined = new CopyOnWriteArrayList<>();
    final List<String> unknownRoutes = new CopyOnWriteArrayList<>();
    final List<String> missingPlaces = new CopyOnWriteArrayList<>();
    final List<OddAnswer> given = new CopyOnWriteArrayList<>();
    volatile Runnable afterMove = () -> {};

    @Override
    public void moved(LedgerEntry entry) {
        moved.add(entry);
        afterMove.run();
    }

    @Override
    public void stopped(LedgerEntry attempt, String reason) {
        stopped.add(attempt);
    }

    @Override
    public void declined(LedgerEntry attempt) {
        declined.add(attempt);
    }

    @Override
    public void unknownRoute(String method, String path) {
        unknownRoutes.add(method + " " + path);
    }

    @Override
    public void missingPlace(OwnRoute route, String field, String place) {
        missingPlaces.add(place);
    }

    @Override
    public void oddAnswerGiven(OddAnswer answer, String tag) {
        given.add(answer);
    }
}
