package org.tornadolinalg.jmh;

/** Benchmarks that are asked for together. */
enum Group {
  PINV,
  MATMUL,
  FACTOR,
  ARRAYS,
  STREAMS,
  SMALL,
  TORNADO,
  SIZES,
  GROWTH,
  FIRST,
  FRESH,
  /** Stands for the groups that hold the jvm device's targets. */
  TARGETS;

  boolean includes(Group other) {
    return this == other || (this == TARGETS && other.compareTo(SMALL) <= 0);
  }
}
