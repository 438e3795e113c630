package org.tornadolinalg.internal.ops.iterative;

import java.util.function.BiConsumer;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.runtime.Engine;
import org.tornadolinalg.internal.runtime.Strided;

/**
 * What an iteration works on, and when it stops.
 *
 * @param dtype the floating type of its vectors
 * @param operator writes the operator times its first vector into its second; it takes the lock
 * @param progress is given the number of each iteration and the relative residual after it
 */
public record Problem(
    String operation,
    Engine engine,
    DType dtype,
    int size,
    BiConsumer<Strided, Strided> operator,
    double tolerance,
    int maxIterations,
    BiConsumer<Integer, Double> progress) {}
