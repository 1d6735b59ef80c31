package dev.chargeonce.stack;

import dev.chargeonce.stack.containers.ContainerStack;

/** Docker Desktop's path, on whichever engine is at hand. */
class ForwardedStackTest extends ContainerStackTest {
    @Override
    Stack open(StackSettings settings) {
        return ContainerStack.open(settings, true);
    }
}
