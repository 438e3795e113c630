/**
 * Krylov methods. They call users' code, so unlike other operations they start outside the device's
 * lock, and take it for each step.
 */
@NullMarked
package org.tornadolinalg.internal.ops.iterative;

import org.jspecify.annotations.NullMarked;
