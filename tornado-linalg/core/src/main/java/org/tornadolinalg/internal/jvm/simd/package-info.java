/**
 * The jvm device's primitives: blocked drivers over a few innermost routines, plain or vectorised.
 */
@NullMarked
package org.tornadolinalg.internal.jvm.simd;

import org.jspecify.annotations.NullMarked;
