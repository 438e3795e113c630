/** The QR factorisation as users see it, and least squares. */
@NullMarked
package org.tornadolinalg.internal.ops.fit;

import org.jspecify.annotations.NullMarked;
