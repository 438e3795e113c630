package org.tornadolinalg.spark;

import org.tornadolinalg.Device;

/**
 * {@code scale·Aᵀ(b − A·x)} in twice the precision, where b is the last column: the high parts in
 * one row, and the low parts in another. It costs no more than reading the rows, so the host does
 * it.
 *
 * @param scale a power of two that keeps the products in range
 */
record GradientSummary(Table x, double scale) implements Summary {
  @Override
  public Table empty() {
    return Table.zeros(2, x.cols());
  }

  @Override
  public Table of(Blocks blocks) {
    int cols = x.cols();
    double[] sums = empty().values();
    double[] residual = new double[2];
    while (blocks.reader().hasNext()) {
      Table block = blocks.nextOnHost(_ -> {});
      for (int i = 0; i < block.rows(); i++) {
        residual[0] = block.get(i, cols);
        residual[1] = 0;
        for (int j = 0; j < cols; j++) {
          addProduct(residual, 0, 1, -block.get(i, j), x.get(0, j));
        }
        double scaled = scale * (residual[0] + residual[1]);
        for (int j = 0; j < cols; j++) {
          addProduct(sums, j, cols + j, block.get(i, j), scaled);
        }
      }
    }
    return new Table(2, cols, sums);
  }

  @Override
  public Table merge(Table first, Table second, Device device) {
    int cols = x.cols();
    for (int j = 0; j < cols; j++) {
      addProduct(first.values(), j, cols + j, second.get(0, j), 1);
      addProduct(first.values(), j, cols + j, second.get(1, j), 1);
    }
    return first;
  }

  /** Adds a·b to the sum's high part, and what both roundings lost to its low part. */
  private static void addProduct(double[] sum, int high, int low, double a, double b) {
    double product = a * b;
    double before = sum[high];
    double after = before + product;
    double taken = after - before;
    sum[high] = after;
    sum[low] += ((before - (after - taken)) + (product - taken)) + Math.fma(a, b, -product);
  }
}
