package dev.chargeonce.shop.order.state;

/** How far one step has come. */
public enum StepStatus {
    /** Not heard of yet. It may be under way. */
    OPEN,
    DONE,
    FAILED,
    UNDOING,
    /** It has no effect any more, or never had one. */
    UNDONE,
    UNDO_FAILED
}
