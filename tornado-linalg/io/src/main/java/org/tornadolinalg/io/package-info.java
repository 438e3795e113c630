/** Reads and writes Matrix Market, NumPy and delimited text files. Start at {@link ArrayFiles}. */
@NullMarked
package org.tornadolinalg.io;

import org.jspecify.annotations.NullMarked;
