/** The jvm device's primitives: blocked drivers over the inner loops. */
@NullMarked
package org.tornadolinalg.internal.jvm.order;

import org.jspecify.annotations.NullMarked;
