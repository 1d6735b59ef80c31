package dev.chargeonce.rental;

import dev.chargeonce.rental.billing.Billing;
import dev.chargeonce.rental.desk.Desk;
import dev.chargeonce.rental.support.Database;
import dev.chargeonce.rental.support.Defect;
import dev.chargeonce.rental.support.Settings;
import dev.chargeonce.rental.support.Web;
import java.io.IOException;

/** Starts the service that ROLE names. */
public final class RentalMain {
    private RentalMain() {}

    public static void main(String[] args) throws IOException {
        Defect.plant(Settings.get("DEFECT"));
        Database database = new Database();
        Web web = new Web();
        String role = Settings.get("ROLE");
        switch (role) {
            case "desk" -> Desk.start(database, web);
            case "billing" -> Billing.start(database, web);
            default -> throw new IllegalArgumentException("ROLE must be desk or billing, not " + role);
        }
        web.start();
    }
}
