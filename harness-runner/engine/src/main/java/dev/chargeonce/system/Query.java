package dev.chargeonce.system;

import dev.chargeonce.input.BadInput;
import dev.chargeonce.input.Fields;
import dev.chargeonce.input.Names;
import dev.chargeonce.input.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A query of the system file. Its {@code :name} parameters are bound, never pasted in.
 *
 * @param sql in JDBC's form, with a question mark for each of {@code parameters}
 */
public record Query(String place, String database, String sql, List<String> parameters) {
    private static final Pattern PART = Pattern.compile("'[^']*+'|\"[^\"]*+\"|--[^\n]*+|::|\\?|:([A-Za-z_]\\w*)");

    static Query read(Fields fields, String field, Set<String> databases) {
        Value text = fields.get(field);
        if (databases.isEmpty()) {
            throw text.error("no service has a 'database'");
        }
        String database = databases.size() == 1 && fields.find("database").isEmpty()
                ? databases.iterator().next()
                : fields.get("database").oneOf("database", databases);
        return of(text.place(), database, Placeholders.check(text, List.of(), List.of()));
    }

    static Query of(String place, String database, String text) {
        List<String> parameters = new ArrayList<>();
        String sql = PART.matcher(text).replaceAll(part -> {
            if (part.group(1) == null) {
                return part.group().equals("?") ? "??" : Matcher.quoteReplacement(part.group());
            }
            parameters.add(part.group(1));
            return "?";
        });
        return new Query(place, database, sql, parameters);
    }

    public void requireParameters(Collection<String> known) {
        for (String parameter : parameters) {
            if (!known.contains(parameter)) {
                throw new BadInput(place + ": " + Names.unknown("parameter", parameter, known));
            }
        }
    }
}
