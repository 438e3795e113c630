/**
 * Dense linear algebra on a device. Open a {@code Device}, make arrays on it, and compute with the
 * static methods of {@code Linalg}.
 */
@NullMarked
package org.tornadolinalg;

import org.jspecify.annotations.NullMarked;
