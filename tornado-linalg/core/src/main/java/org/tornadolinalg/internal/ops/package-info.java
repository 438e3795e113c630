/**
 * Operations on operands: rules by structure, then algorithms made of launches. These are the
 * checks and conventions that all families share.
 */
@NullMarked
package org.tornadolinalg.internal.ops;

import org.jspecify.annotations.NullMarked;
