package org.tornadolinalg.tornadovm.internal.nvidia;

import java.util.function.Consumer;

/**
 * The calls of libraries that carry out one launch.
 *
 * @param scratchBytes what they take of {@link Places#take}
 * @param iterates whether the status tells of an iteration that did not converge
 */
record Work(long scratchBytes, boolean iterates, Consumer<Places> calls) {}
