/**
 * The innermost loops of the jvm device's routines. Each is written once, and generated for floats
 * and for doubles, as plain code and for the Vector API. All forms round in the same order.
 */
@NullMarked
package org.tornadolinalg.internal.jvm.loops;

import org.jspecify.annotations.NullMarked;
