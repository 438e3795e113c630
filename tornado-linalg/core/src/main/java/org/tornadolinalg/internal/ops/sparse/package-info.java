/**
 * Sparse storage. Where the entries of a result stand is worked out on the host, in time linear in
 * their number; their values are computed on the device.
 */
@NullMarked
package org.tornadolinalg.internal.ops.sparse;

import org.jspecify.annotations.NullMarked;
