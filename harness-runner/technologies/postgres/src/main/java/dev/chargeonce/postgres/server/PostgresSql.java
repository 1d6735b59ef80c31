package dev.chargeonce.postgres.server;

import dev.chargeonce.sql.SqlText;

/** How PostgreSQL quotes and comments. */
public final class PostgresSql {
    public static final SqlText DIALECT = new SqlText(
            SqlText.Rule.DOLLAR_QUOTES,
            SqlText.Rule.NESTED_COMMENTS,
            SqlText.Rule.ESCAPES_AFTER_E,
            SqlText.Rule.QUESTION_MARK_OPERATOR);

    private PostgresSql() {}
}
