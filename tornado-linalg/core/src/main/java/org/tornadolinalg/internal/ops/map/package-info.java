/**
 * Element functions: their host-side graph, their flattened form, and the kernels that run them.
 */
@NullMarked
package org.tornadolinalg.internal.ops.map;

import org.jspecify.annotations.NullMarked;
