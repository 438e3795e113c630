/** The embedded device: the same kernels on JVM threads, over off-heap memory. */
@NullMarked
package org.tornadolinalg.internal.jvm;

import org.jspecify.annotations.NullMarked;
