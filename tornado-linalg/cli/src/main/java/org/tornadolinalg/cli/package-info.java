/** The linalg command. */
@NullMarked
package org.tornadolinalg.cli;

import org.jspecify.annotations.NullMarked;
