/** Whole jobs on the public API. Each has a {@code main}, and runs on the default device. */
@NullMarked
package org.tornadolinalg.examples;

import org.jspecify.annotations.NullMarked;
