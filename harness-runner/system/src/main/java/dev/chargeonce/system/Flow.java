package dev.chargeonce.system;

import static java.util.stream.Collectors.toSet;

import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.history.AmountUnit;
import dev.chargeonce.history.Standing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One way for an order to go.
 *
 * @param expected open, if it may end either way
 * @param values the flow's own placeholders
 * @param price with placeholders, if the order does not cost {@code ${amount}}
 * @param currency its code in capitals, if the flow states one
 * @param setup makes the key's own things, before any fault is armed
 * @param order the request, among {@code requests}, that places the order
 * @param anonymous the order carries nothing of its key, so only what set-up made can tell whose it is
 * @param scarce the values with which set-up leaves room for only one order, if the file gives them
 */
public record Flow(
        String name,
        Standing expected,
        Map<String, Object> values,
        @Nullable Price price,
        @Nullable String currency,
        List<Instruction> setup,
        List<Instruction> requests,
        Instruction.Request order,
        boolean anonymous,
        Amounts amounts,
        @Nullable Race race,
        Map<String, Object> scarce) {

    /** The key in other shapes, for APIs that want a UUID or a number. */
    public static final List<String> KEY_SHAPES = List.of("uuid", "uuid2", "uuid3", "uuid4", "number");

    /** {@code unit} is missing if the file states none, and the price is then a whole number of minor units. */
    public record Price(
            String place, String template, @Nullable AmountUnit unit) {}

    /** This flow, and the same with its race the other way round if that can make a difference. */
    List<Flow> inEachOrder() {
        if (race == null || !race.isWorthReversing()) {
            return List.of(this);
        }
        List<Instruction> swapped = new ArrayList<>(requests);
        Collections.swap(swapped, race.index(), race.index() + 1);
        var reversed = new Race(race.index(), swapped.get(race.index()), swapped.get(race.index() + 1));
        return List.of(
                this,
                new Flow(
                        name + SystemShape.REVERSED,
                        Standing.OPEN,
                        values,
                        price,
                        currency,
                        setup,
                        swapped,
                        order,
                        anonymous,
                        amounts,
                        reversed,
                        scarce));
    }

    public boolean races(Instruction instruction) {
        return race != null && race.has(instruction);
    }

    /** What is known of a key before its order is answered. */
    Set<String> knownBeforehand() {
        Set<String> known = new LinkedHashSet<>(List.of("key", "amount", "ref"));
        known.addAll(KEY_SHAPES);
        known.addAll(amounts.namesFor("amount"));
        known.addAll(values.keySet());
        known.addAll(capturesOf(setup));
        known.addAll(capturesOf(requests.subList(0, requests.indexOf(order))));
        return known;
    }

    /** The names of the things that set-up makes, or is told. */
    public Set<String> sharedByTwins() {
        Set<String> names = new HashSet<>(capturesOf(setup));
        requestsIn(setup).forEach(request -> names.addAll(request.placeholders()));
        setup.stream()
                .filter(Instruction.Update.class::isInstance)
                .forEach(update ->
                        names.addAll(((Instruction.Update) update).query().parameters()));
        return names;
    }

    static Set<String> capturesOf(List<Instruction> instructions) {
        return requestsIn(instructions)
                .flatMap(request -> request.captures().keySet().stream())
                .collect(toSet());
    }

    public boolean uses(String placeholder) {
        return Stream.concat(requestsIn(setup), requestsIn(requests))
                .anyMatch(request -> request.placeholders().contains(placeholder));
    }

    static Stream<Instruction.Request> requestsIn(List<Instruction> instructions) {
        return instructions.stream()
                .map(each -> each instanceof Instruction.Visit visit ? visit.request() : each)
                .filter(Instruction.Request.class::isInstance)
                .map(Instruction.Request.class::cast);
    }

    static Optional<Instruction.Request> orderAmong(List<Instruction> requests, Set<String> redefined) {
        return requestsIn(requests)
                .filter(request -> !request.address().service().equals(Address.GATEWAY))
                .filter(request -> !request.retry() || carriesKey(request, redefined))
                .findFirst();
    }

    /** The path does not count, as a request that comes before the order may well name the key there. */
    static boolean carriesKey(Instruction.Request request, Set<String> redefined) {
        return Placeholders.in(request.headers().values() + " " + request.body() + " " + request.recordKey()).stream()
                .anyMatch(name -> name.equals("key") || (KEY_SHAPES.contains(name) && !redefined.contains(name)));
    }
}
