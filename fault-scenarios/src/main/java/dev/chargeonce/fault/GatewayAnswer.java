package dev.chargeonce.fault;

/** An answer of the gateway that is neither yes nor no. */
public enum GatewayAnswer {
    PROCESSING_THEN_SUCCEEDS(StepTrait.MAY_BE_PROCESSING, "answered as PROCESSING, to succeed later"),
    PROCESSING_THEN_FAILS(StepTrait.MAY_BE_PROCESSING, "answered as PROCESSING, to fail later"),
    REQUIRES_ACTION(StepTrait.MAY_REQUIRE_ACTION, "the card REQUIRES ACTION, which the customer never takes"),
    REFUND_PENDING(StepTrait.MAY_BE_PENDING, "answered as PENDING, to succeed later"),
    REFUND_FAILS(StepTrait.MAY_BE_PENDING, "answered as PENDING, to FAIL later"),
    STORED_500_DONE(StepTrait.MAY_STORE_500, "done, but a 500 is STORED under its key"),
    STORED_500_NOT_DONE(StepTrait.MAY_STORE_500, "not done, and a 500 is STORED under its key"),
    SEARCH_LAGS(StepTrait.SEARCHABLE, "done, with its reply LOST and the search LAGGING"),
    BODY_CUT_SHORT(StepTrait.ANSWERED_WITH_JSON, "done, but its reply's body was CUT SHORT");

    private final StepTrait trait;
    private final String description;

    GatewayAnswer(StepTrait trait, String description) {
        this.trait = trait;
        this.description = description;
    }

    /** What a call must be like to get it. */
    public StepTrait trait() {
        return trait;
    }

    /** As a report has it, after the call. */
    public String description() {
        return description;
    }

    /** Whether the gateway comes to a decision, or catches up, some time after it. */
    public boolean endsLater() {
        return trait != StepTrait.MAY_STORE_500 && trait != StepTrait.ANSWERED_WITH_JSON;
    }

    /** Whether no retry of the call can mend it, so that a correct system may have to ask an operator. */
    public boolean isPermanent() {
        return this == REFUND_FAILS || trait == StepTrait.MAY_STORE_500;
    }
}
