/** Sorting, searching and picking entries of vectors. */
@NullMarked
package org.tornadolinalg.internal.ops.order;

import org.jspecify.annotations.NullMarked;
