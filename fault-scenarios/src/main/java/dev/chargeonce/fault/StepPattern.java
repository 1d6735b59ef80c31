package dev.chargeonce.fault;

import static java.util.Objects.requireNonNullElse;

import dev.chargeonce.history.Labels;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.history.Writes;
import dev.chargeonce.input.Glob;
import dev.chargeonce.input.Names;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A way to name steps: {@code [service] kind [subject] [#occurrence]}, as in {@code call charge} or {@code order
 * produce payment-* #2}.
 */
public record StepPattern(
        @Nullable String service,
        Sort sort,
        Glob subject,
        @Nullable Integer occurrence) {
    private static final Pattern NUMBERED = Pattern.compile("(.*?)\\s*#([1-9]\\d{0,3})");
    public static final Glob ANY = new Glob("*");

    /** A webhook of any type. */
    public static final StepPattern ANY_WEBHOOK = new StepPattern(null, Sort.SERVE, new Glob(StepName.WEBHOOK), null);

    /** The kinds of step, and three narrower sorts of commit that any outbox system has. */
    public enum Sort {
        SERVE(StepKind.SERVE),
        CALL(StepKind.CALL),
        COMMIT(StepKind.COMMIT),
        PRODUCE(StepKind.PRODUCE),
        DELIVER(StepKind.DELIVER),
        OFFSET_COMMIT(StepKind.OFFSET_COMMIT),
        TRANSACTION_COMMIT(StepKind.TRANSACTION_COMMIT),
        COMMAND(StepKind.COMMAND),
        STATEMENT(StepKind.STATEMENT),
        /** Only updates or deletes outbox rows. */
        RELAY_COMMIT(StepKind.COMMIT),
        /** Any commit but the relay's. */
        HANDLER_COMMIT(StepKind.COMMIT),
        /** Inserts an outbox row. */
        OUTBOX_COMMIT(StepKind.COMMIT);

        private final StepKind kind;

        Sort(StepKind kind) {
            this.kind = kind;
        }

        /** What a system must have to take such a step. */
        public Optional<SystemShape.Feature> needs() {
            return switch (this) {
                case CALL -> Optional.of(SystemShape.Feature.GATEWAY);
                case RELAY_COMMIT, OUTBOX_COMMIT -> Optional.of(SystemShape.Feature.OUTBOX);
                default -> ServerRole.at(kind).map(SystemShape.Feature::of);
            };
        }

        public boolean includes(StepName name, Set<String> outboxTables) {
            return kind == name.kind()
                    && switch (this) {
                        case RELAY_COMMIT -> Writes.parse(name.subject()).onlyMaintain(outboxTables);
                        case HANDLER_COMMIT -> !Writes.parse(name.subject()).onlyMaintain(outboxTables);
                        case OUTBOX_COMMIT -> Writes.parse(name.subject()).insertInto(outboxTables);
                        default -> true;
                    };
        }
    }

    public static StepPattern parse(String text, Collection<String> services) {
        Matcher numbered = NUMBERED.matcher(text.strip());
        Integer occurrence = numbered.matches() ? Integer.valueOf(numbered.group(2)) : null;
        Deque<String> words =
                new ArrayDeque<>(List.of((occurrence == null ? text.strip() : numbered.group(1)).split("\\s+", -1)));
        List<String> sorts = Stream.of(Sort.values()).map(Labels::of).toList();
        String first = Names.require(
                "service or kind of step",
                words.remove(),
                Stream.concat(sorts.stream(), services.stream()).toList());
        // A service may be named like a kind of step, as in "command commit".
        boolean namesService = !sorts.contains(first)
                || (services.contains(first)
                        && Names.find(requireNonNullElse(words.peek(), ""), sorts)
                                .isPresent());
        String service = namesService ? first : null;
        String sort = service == null ? first : requireNonNullElse(words.poll(), "");
        Glob subject = words.isEmpty() ? ANY : new Glob(String.join(" ", words));
        return new StepPattern(
                service, Names.constant("kind of step", sort, EnumSet.allOf(Sort.class)), subject, occurrence);
    }

    public static StepPattern exactly(StepName name, @Nullable Integer occurrence) {
        return new StepPattern(name.service(), Sort.valueOf(name.kind().name()), new Glob(name.subject()), occurrence);
    }

    public static StepPattern any(StepName name) {
        return exactly(name, null);
    }

    /** Every step of this sort. */
    public static StepPattern any(Sort sort) {
        return new StepPattern(null, sort, ANY, null);
    }

    public StepKind kind() {
        return sort.kind;
    }

    public StepPattern orInService(String fallback) {
        return new StepPattern(requireNonNullElse(service, fallback), sort, subject, occurrence);
    }

    public boolean matches(StepName name, int nth, Set<String> outboxTables) {
        return (service == null || service.equals(name.service()))
                && (occurrence == null || occurrence == nth)
                && sort.includes(name, outboxTables)
                && (subject.matches(name.subject()) || (name.deliversWebhook() && subject.matches(StepName.WEBHOOK)));
    }

    @Override
    public String toString() {
        return (service == null ? "" : service + " ")
                + Labels.of(sort)
                + (subject.toString().equals("*") ? "" : " " + subject)
                + (occurrence == null ? "" : " #" + occurrence);
    }
}
