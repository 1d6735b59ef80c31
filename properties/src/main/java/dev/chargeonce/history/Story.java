package dev.chargeonce.history;

import static java.util.stream.Collectors.joining;

import dev.chargeonce.history.Event.Answered;
import dev.chargeonce.history.Event.KeyOpened;
import dev.chargeonce.history.Event.Observed;
import dev.chargeonce.history.Event.RoundEnded;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** All that happened to one key. */
public final class Story {
    private final KeyOpened opened;
    private final int stack;
    private final boolean permanentFault;
    private final boolean hasLedger;
    private final List<Event> events = new ArrayList<>();
    private final EventsByType byType = new EventsByType();

    Story(KeyOpened opened, int stack, boolean permanentFault, boolean hasLedger) {
        this.stack = stack;
        this.hasLedger = hasLedger;
        this.opened = opened;
        this.permanentFault = permanentFault;
    }

    public void add(Event event) {
        events.add(event);
        byType.add(event);
    }

    public List<Event> events() {
        return Collections.unmodifiableList(events);
    }

    /** Under a fault set-up may fail, and the key is then never used. */
    boolean wasSent() {
        return !all(Answered.class).isEmpty() || !all(Event.Step.class).isEmpty();
    }

    public KeyOpened opened() {
        return opened;
    }

    /** Which of the run's stacks it ran on. Each has empty databases, and so may give out the same ids again. */
    public int stack() {
        return stack;
    }

    /** A workload chooses what is sent for the order, so its flow does not tell how it ends. */
    public boolean isOfWorkload() {
        return !all(Event.InWorkload.class).isEmpty();
    }

    public Key key() {
        return opened.key();
    }

    public <E extends Event> List<E> all(Class<E> type) {
        return byType.all(type);
    }

    public <E extends Event> Optional<E> last(Class<E> type) {
        List<E> all = all(type);
        return all.isEmpty() ? Optional.empty() : Optional.of(all.get(all.size() - 1));
    }

    /** Its steps in the order in which they began. */
    public List<Event.Step> steps() {
        return all(Event.Step.class).stream()
                .sorted(Comparator.comparingLong(Event.Step::number))
                .toList();
    }

    /** Missing if no step set the fault off, or if the step has turned out to be another key's. */
    public Optional<Event.Step> stepStruckBy(Event.FaultFired fault) {
        return all(Event.Step.class).stream()
                .filter(step -> Objects.equals(fault.step(), step.number()))
                .findFirst();
    }

    /** The steps that faults struck, in the order of the faults. */
    public List<Event.Step> struckSteps() {
        return all(Event.FaultFired.class).stream()
                .flatMap(fault -> stepStruckBy(fault).stream())
                .toList();
    }

    /** The currencies that its ledger entries, and its payment and refund rows, state. */
    public List<String> currencies() {
        return Stream.concat(
                        all(Event.Money.class).stream()
                                .filter(money -> money.stoppedBy() == null)
                                .flatMap(money -> Stream.ofNullable(money.currency())),
                        last(Observed.class).map(Observed::currencies).stream().flatMap(List::stream))
                .distinct()
                .toList();
    }

    /** The ledger entries of these kinds that really moved money. */
    public List<Event.Money> moved(Event.Money.Kind... kinds) {
        List<Event.Money.Kind> wanted = List.of(kinds);
        return all(Event.Money.class).stream()
                .filter(money -> money.stoppedBy() == null && wanted.contains(money.kind()))
                .toList();
    }

    public List<Event.Money> nearMisses() {
        return all(Event.Money.class).stream()
                .filter(money -> money.stoppedBy() != null)
                .toList();
    }

    /** Missing if the system works it out and has not said. */
    public Optional<Amount> price() {
        return last(Event.Priced.class)
                .map(Event.Priced::amount)
                .or(() -> Optional.of(opened.amount()).filter(Story::isStated));
    }

    /** By the ledger or, where money is only rows in a table, by those. */
    public List<Amount> charges() {
        return hasLedger ? amountsOf(moved(Event.Money.Kind.CHARGE, Event.Money.Kind.CAPTURE), price()) : paymentRows();
    }

    public List<Amount> refunds() {
        return hasLedger
                ? amountsOf(
                        moved(Event.Money.Kind.REFUND),
                        refundsAsked().stream().findFirst().or(this::price))
                : refundRows();
    }

    private static List<Amount> amountsOf(List<Event.Money> entries, Optional<Amount> ifNotStated) {
        return entries.stream()
                .map(Event.Money::amount)
                .map(amount -> isStated(amount) ? amount : ifNotStated.orElse(amount))
                .toList();
    }

    private static boolean isStated(Amount amount) {
        return !amount.isZero();
    }

    /** How often an effect was done and undone, by the system's tables or at the gateway. */
    public Observed.Count countOf(String effect) {
        return last(Observed.class)
                .map(observed -> observed.effects().get(effect))
                .orElseGet(() -> new Observed.Count(
                        calls(Event.Money.Kind.EFFECT, effect), calls(Event.Money.Kind.UNDO, effect)));
    }

    private long calls(Event.Money.Kind kind, String effect) {
        return moved(kind).stream()
                .filter(money -> effect.equals(money.effect()))
                .count();
    }

    public List<Amount> paymentRows() {
        return last(Observed.class).map(Observed::payments).orElse(List.of());
    }

    public List<Amount> refundRows() {
        return last(Observed.class).map(Observed::refunds).orElse(List.of());
    }

    public List<Answered> answers(Answered.Purpose purpose) {
        return all(Answered.class).stream()
                .filter(answer -> answer.purpose() == purpose)
                .toList();
    }

    public boolean orderAccepted() {
        return answers(Answered.Purpose.ORDER).stream().anyMatch(Answered::accepted);
    }

    public Promises promises() {
        return new Promises(this);
    }

    /** The refund due for each request that the system accepted, however many copies were sent. */
    public List<Amount> refundsPromised() {
        return promises().refundsPromised();
    }

    /** Also counts requests that got no definite answer, which the system may have acted on. */
    public List<Amount> refundsAsked() {
        return promises().refundsAsked();
    }

    /** Whether a request of the client may have changed an order that was paid. */
    public boolean mayBeUndoneOnRequest() {
        return !refundsAsked().isEmpty() || promises().cancelMayHaveCounted();
    }

    /** Reads as "12.30 USD" or "1,230 KRW", and as "1,230" if the order's currency is not known. */
    public String show(Amount amount) {
        return Money.of(this, amount).toString();
    }

    /** Reads as "4,200 + 4,200", or "nothing". */
    public String show(Collection<Amount> amounts) {
        return amounts.isEmpty() ? "nothing" : amounts.stream().map(this::show).collect(joining(" + "));
    }

    /** An entry is shown in its own currency, which may not be the flow's. */
    public String show(Event.Money money) {
        return Money.of(this, money).toString();
    }

    public Standing standing() {
        return last(Observed.class).map(Observed::standing).orElse(Standing.OPEN);
    }

    /** The status that kept the key from being final when that round ended. Finishing later does not mend it. */
    public Optional<String> statusIfNotFinalAt(RoundEnded round) {
        boolean promised = orderAccepted() || !moved(Event.Money.Kind.values()).isEmpty();
        return all(Observed.class).stream()
                .filter(observed -> observed.atMs() <= round.atMs())
                .reduce((earlier, later) -> later)
                .filter(observed -> !observed.standing().isFinal(promised, permanentFault))
                .map(observed -> observed.orders().isEmpty()
                        ? "missing"
                        : observed.orders().stream().map(Observed.Order::status).collect(joining(" and ")));
    }

    /** Only once the system has come to rest does the absence of something prove anything. */
    public boolean isAtRest() {
        return last(RoundEnded.class)
                .filter(round -> round.rest() != RoundEnded.Rest.MOVING)
                .isPresent();
    }

    /** Whether "exactly one" applies. Open and parked orders are held only to "at most one". */
    public boolean restsAs(Standing expected) {
        return isAtRest() && standing() == expected;
    }
}
