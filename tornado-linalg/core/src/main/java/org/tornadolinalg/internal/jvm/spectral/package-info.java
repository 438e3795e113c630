/**
 * The jvm device's SVD and Hermitian eigendecomposition: Householder reduction to a real band,
 * divide and conquer, and back-transformation, all in double on the heap.
 */
@NullMarked
package org.tornadolinalg.internal.jvm.spectral;

import org.jspecify.annotations.NullMarked;
