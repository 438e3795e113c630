/** Operations on many matrices of one shape, in launches that do not depend on their number. */
@NullMarked
package org.tornadolinalg.internal.ops.batch;

import org.jspecify.annotations.NullMarked;
