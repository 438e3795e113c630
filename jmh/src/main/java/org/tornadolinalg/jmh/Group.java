package org.tornadolinalg.jmh;

/** Benchmarks that are asked for together. */
enum Group {
  PINV,
  MATMUL,
  FACTOR,
  ARRAYS,
  SMALL,
  TORNADO,
  SIZES,
  GROWTH,
  FIRST,
  /** Stands for the groups that hold the jvm device's targets. */
  TARGETS;

  boolean includes(Group other) {
    return this == other || (this == TARGETS && other.compareTo(SMALL) <= 0);
  }
}
