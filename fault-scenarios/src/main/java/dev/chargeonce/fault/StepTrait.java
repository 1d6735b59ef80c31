package dev.chargeonce.fault;

/** What a run with no fault showed of a step, which decides the faults that can strike it. */
public enum StepTrait {
    /** Its sender claims that a second copy does no harm. */
    IDEMPOTENT,
    /** It gives a key in a store a time to live. */
    EXPIRING,
    /** The first request of the flow's race led to it, so the second can be sent while it is held. */
    RACED,
    /** It takes the next item of a queue, say, so its request is no one order's yet. */
    KEY_ONLY_IN_REPLY,
    /** The gateway sent it, and can send it again. */
    WEBHOOK,
    /** The gateway remembers its answer under an idempotency key. */
    KEYED,
    MAY_BE_PROCESSING,
    MAY_REQUIRE_ACTION,
    /** It is a refund that the gateway may accept now and decide later. */
    MAY_BE_PENDING,
    MAY_STORE_500,
    /** What it makes is found by the gateway's search. */
    SEARCHABLE,
    /** The gateway's answer has a body that may be cut short. */
    ANSWERED_WITH_JSON
}
