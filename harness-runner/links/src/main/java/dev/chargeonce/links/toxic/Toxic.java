package dev.chargeonce.links.toxic;

/** What one toxic does to one direction of one connection. */
interface Toxic {
    /** Passes or discards what is due. Called at the start, and when bytes arrive, settings change or a wait ends. */
    void advance(Stage stage);

    /** Asked once the sender has closed and nothing is queued. */
    default boolean letsClose(Stage stage) {
        return true;
    }

    /** Called on removal, before whatever is still queued is passed on. */
    default void removed(Stage stage) {}
}
