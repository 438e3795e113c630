/** Element functions: their graph on the host, its flattened form, and its meaning in a kernel. */
@NullMarked
package org.tornadolinalg.internal.ops.formula;

import org.jspecify.annotations.NullMarked;
