package dev.chargeonce.api.step;

/** What becomes of a request or of its reply. */
public sealed interface Fate {
    Fate PASS = new Pass();
    Fate CUT = new Cut();

    record Pass() implements Fate {}

    /** Dropped, with the connection. */
    record Cut() implements Fate {}

    /** The caller gets this error instead, in the protocol's own terms. */
    record Refuse(String code) implements Fate {}

    /** An HTTP request arrives twice at once. */
    record Twice() implements Fate {}

    /** An HTTP request goes on with one more header. */
    record Marked(String header, String value) implements Fate {}

    /** The one fate of a message that two faults strike. Any outranks passing, and a cut outranks all. */
    static Fate combine(Fate one, Fate other) {
        if (one instanceof Marked first
                && other instanceof Marked second
                && first.header().equals(second.header())) {
            return new Marked(first.header(), first.value() + "," + second.value());
        }
        return one instanceof Pass || other instanceof Cut ? other : one;
    }
}
