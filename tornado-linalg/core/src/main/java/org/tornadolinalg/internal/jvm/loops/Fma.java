package org.tornadolinalg.internal.jvm.loops;

/** Multiply-add: fused where the processor can, since {@link Math#fma} is very slow elsewhere. */
public final class Fma {
  static final boolean IN_HARDWARE = keepsNanPayload();

  private Fma() {}

  public static double madd(double a, double b, double c) {
    return IN_HARDWARE ? Math.fma(a, b, c) : a * b + c;
  }

  static float madd(float a, float b, float c) {
    return IN_HARDWARE ? Math.fma(a, b, c) : a * b + c;
  }

  /**
   * The instruction hands on the payload of a NaN, and the JDK's emulation does not. Unlike a
   * timing this gives one answer every time, and it needs no management module.
   */
  private static boolean keepsNanPayload() {
    long marked = Double.doubleToRawLongBits(Double.NaN) | 1;
    return Double.doubleToRawLongBits(Math.fma(Double.longBitsToDouble(marked), 1, 1)) == marked;
  }
}
