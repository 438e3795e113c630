/** Copies, conversions, concatenations, and arrays that are made on the device. */
@NullMarked
package org.tornadolinalg.internal.ops.copy;

import org.jspecify.annotations.NullMarked;
