/** Conversions to and from EJML, the CPU's answer to every operation, and comparisons with it. */
@NullMarked
package org.tornadolinalg.ejml;

import org.jspecify.annotations.NullMarked;
