package org.tornadolinalg.internal.jvm;

/** What a lowered kernel implements. An instance serves one thread: it holds a group's memory. */
interface JvmKernel {
  Object[] NO_VIEWS = {};
  long[] NO_ARGUMENTS = {};
  int[] NO_BOX = {};

  /**
   * Runs the items, or groups, of a box.
   *
   * @param views for each buffer, its {@link Access#view}
   * @param box for each dimension, its first index and its limit
   */
  void run(Object[] views, long[] arguments, int[] box);

  /** Enters each of the kernel's methods and leaves at once, which HotSpot counts as a call. */
  default void idle() {
    run(NO_VIEWS, NO_ARGUMENTS, NO_BOX);
  }
}
