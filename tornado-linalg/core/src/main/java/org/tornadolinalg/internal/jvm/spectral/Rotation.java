package org.tornadolinalg.internal.jvm.spectral;

/** The plane rotation that maps (x, y) to (length, 0). */
record Rotation(double cos, double sin, double length) {
  static Rotation of(double x, double y) {
    // Squares of tiny numbers underflow, and would give a rotation that is not orthogonal.
    boolean tiny = x * x + y * y < 0x1p-900;
    double zoomedX = tiny ? x * 0x1p600 : x;
    double zoomedY = tiny ? y * 0x1p600 : y;
    double length = Math.sqrt(zoomedX * zoomedX + zoomedY * zoomedY);
    return new Rotation(
        length == 0 ? 1 : zoomedX / length,
        length == 0 ? 0 : zoomedY / length,
        tiny ? length * 0x1p-600 : length);
  }
}
