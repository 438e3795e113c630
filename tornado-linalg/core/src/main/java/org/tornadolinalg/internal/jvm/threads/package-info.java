/** The threads of the jvm device. */
@NullMarked
package org.tornadolinalg.internal.jvm.threads;

import org.jspecify.annotations.NullMarked;
