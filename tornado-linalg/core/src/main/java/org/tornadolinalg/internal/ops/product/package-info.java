/** Matrix and Kronecker products. */
@NullMarked
package org.tornadolinalg.internal.ops.product;

import org.jspecify.annotations.NullMarked;
