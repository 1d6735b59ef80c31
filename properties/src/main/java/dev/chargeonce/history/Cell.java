package dev.chargeonce.history;

/** The place of a case in the coverage table: one action, once or lasting, at one step of one flow. */
public record Cell(String flow, StepName step, int occurrence, String action, boolean lasting) {}
