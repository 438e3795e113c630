/** The typed tree that a kernel definition builds and that each device lowers. */
@NullMarked
package org.tornadolinalg.internal.kernel.tree;

import org.jspecify.annotations.NullMarked;
