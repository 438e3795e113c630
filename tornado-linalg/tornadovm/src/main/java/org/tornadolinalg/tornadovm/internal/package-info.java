/** The tornado device: each kernel is a task of a TornadoVM task graph. Not for users. */
@NullMarked
package org.tornadolinalg.tornadovm.internal;

import org.jspecify.annotations.NullMarked;
