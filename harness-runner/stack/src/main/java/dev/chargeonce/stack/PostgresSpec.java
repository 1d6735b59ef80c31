package dev.chargeonce.stack;

import org.jspecify.annotations.Nullable;

/**
 * A PostgreSQL server with logical decoding, whose superuser can connect to the database "postgres".
 *
 * @param image replaces the official image in containers; the local runtime ignores it
 */
public record PostgresSpec(@Nullable String image) {
    public static final String USER = "chargeonce";
    public static final String PASSWORD = "chargeonce";
}
