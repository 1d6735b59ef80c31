package dev.chargeonce.system;

import dev.chargeonce.input.Fields;
import dev.chargeonce.input.Value;

/** The user and password with which a service logs in to its database, whatever it is told. */
public record DatabaseLogin(String user, String password) {
    /** Both go into a statement that makes the account. */
    static DatabaseLogin read(Value value) {
        Fields login = value.fields("user", "password");
        String user = login.get("user").text();
        String password = login.get("password").text();
        if (!user.matches("\\w[\\w.-]{0,31}")) {
            throw login.get("user").error("a user's name is up to 32 letters, digits, '_', '.' and '-'");
        }
        if (!password.matches("[\\p{Graph}&&[^'\"`\\\\]]+")) {
            throw login.get("password")
                    .error("a password here is ASCII with no space, quote or backslash, and is not empty."
                            + " Otherwise give the service the server's own, through a placeholder");
        }
        return new DatabaseLogin(user, password);
    }

    @Override
    public String toString() {
        return user;
    }
}
