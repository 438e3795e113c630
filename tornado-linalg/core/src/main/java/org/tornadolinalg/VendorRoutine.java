package org.tornadolinalg;

import org.tornadolinalg.internal.spi.RoutineVerdict;

/** A step that a library of the GPU's maker may run, in one type, in place of portable kernels. */
public final class VendorRoutine {
  private final RoutineVerdict verdict;

  VendorRoutine(RoutineVerdict verdict) {
    this.verdict = verdict;
  }

  /** Returns the step, such as {@code gemm} or {@code cholesky}. */
  public String name() {
    return verdict.routine().launchName();
  }

  public DType dtype() {
    return verdict.dtype();
  }

  /** Returns whether the library was found, and agreed with the portable kernels. */
  public boolean isUsed() {
    return verdict.used();
  }

  /** Returns the library and its version, or why it is not used, for people. */
  public String detail() {
    return verdict.detail();
  }

  @Override
  public String toString() {
    return name() + " " + dtype() + ": " + detail();
  }
}
