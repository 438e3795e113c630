/** tornado-linalg inside a TornadoVM application: its arrays, and its task graphs. */
@NullMarked
package org.tornadolinalg.tornadovm;

import org.jspecify.annotations.NullMarked;
