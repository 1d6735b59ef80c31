package dev.chargeonce.gateway;

import dev.chargeonce.history.AmountUnit;
import java.util.List;
import java.util.Optional;

/** One provider's API and payment pages. Register a new one in {@link Gateway}. */
interface ProviderDialect extends Dialect {
    /** A payment page, as a customer has it open. */
    interface Page {
        /** Runs with the ledger to itself. To repeat a visit changes nothing more. */
        Landing act(Visit visit);
    }

    /** The routes that a system file may declare for itself. Its own then win, as they do not over {@link #routes}. */
    List<Route> replaceableRoutes();

    /** Finds the page that a visit names, or opens it if the provider leaves that to the browser. */
    Optional<Page> page(Visit visit);

    /** What the provider's script in a browser takes an amount in. */
    AmountUnit pageUnit();
}
