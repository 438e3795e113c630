package org.tornadolinalg.internal.jvm.spectral;

/** Sorts indices by the values that they point at. */
final class Ordering {
  private Ordering() {}

  /** Returns the indices of the values, smallest value first; equal ones keep their order. */
  static int[] ascending(double[] values) {
    return sort(values, 1);
  }

  /** Returns the indices of the values, largest value first; equal ones keep their order. */
  static int[] descending(double[] values) {
    return sort(values, -1);
  }

  // Insertion is quadratic, which is nothing beside the work that made the values.
  private static int[] sort(double[] values, double sign) {
    int[] order = new int[values.length];
    for (int next = 0; next < values.length; next++) {
      int low = 0;
      int high = next;
      while (low < high) {
        int middle = (low + high) >>> 1;
        if (sign * values[order[middle]] <= sign * values[next]) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      System.arraycopy(order, low, order, low + 1, next - low);
      order[low] = next;
    }
    return order;
  }
}
