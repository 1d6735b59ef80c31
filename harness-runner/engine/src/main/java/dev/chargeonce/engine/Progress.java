package dev.chargeonce.engine;

/** Is told what a run is doing. */
public interface Progress {
    Progress SILENT = activity -> {};

    void doing(String activity);
}
