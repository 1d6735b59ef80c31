package dev.chargeonce.cli;

import picocli.CommandLine.Mixin;

/** A command that starts a system. */
abstract class StackCommand extends Subcommand {

    @Mixin
    final SystemOptions systemOptions = new SystemOptions();

    @Mixin
    final RunOptions runOptions = new RunOptions();
}
