/** The kernel language: plain Java that builds a tree, specialised for its operands' forms. */
@NullMarked
package org.tornadolinalg.internal.kernel.lang;

import org.jspecify.annotations.NullMarked;
