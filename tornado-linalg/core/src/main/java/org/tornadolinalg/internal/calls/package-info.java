/** The way from a public call to an operation, and back to a public array. */
@NullMarked
package org.tornadolinalg.internal.calls;

import org.jspecify.annotations.NullMarked;
