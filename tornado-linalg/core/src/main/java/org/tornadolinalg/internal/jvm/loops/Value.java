package org.tornadolinalg.internal.jvm.loops;

/** A variable in a loop's code: one number, or a vector of {@code lanes} numbers. */
record Value(int slot, int lanes) {}
