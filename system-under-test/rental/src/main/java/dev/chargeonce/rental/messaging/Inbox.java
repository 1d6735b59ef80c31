package dev.chargeonce.rental.messaging;

import dev.chargeonce.rental.support.Database;
import dev.chargeonce.rental.support.Jobs;
import java.sql.SQLException;
import java.time.Duration;

/** Remembers the ids of the messages and webhooks that were handled. */
public final class Inbox {
    private final Database database;

    private Inbox(Database database) {
        this.database = database;
    }

    public static Inbox start(Database database) {
        Jobs.every(
                Duration.ofHours(1),
                "inbox-clean-up",
                () -> database.change(
                        sql -> sql.update("delete from inbox where created_at < now() - interval '30 days'")));
        return new Inbox(database);
    }

    /** Commits the id with the change. False if the id was known, and nothing was done. */
    public boolean once(String id, Database.Change change) throws SQLException {
        return database.get(sql -> {
            boolean fresh = sql.update("insert into inbox (id) values (?) on conflict do nothing", id) == 1;
            if (fresh) {
                change.run(sql);
            }
            return fresh;
        });
    }
}
