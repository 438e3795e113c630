package org.tornadolinalg.spark;

import static org.tornadolinalg.Linalg.matmul;

import org.tornadolinalg.Device;

/** {@code AᵀA}. */
record GramSummary(int cols) implements Summary {
  @Override
  public Table empty() {
    return Table.zeros(cols, cols);
  }

  @Override
  public Table of(Blocks blocks) {
    Table sum = empty();
    blocks.forEachOnDevice(block -> sum.add(Table.of(matmul(block.transpose(), block))));
    return sum;
  }

  @Override
  public Table merge(Table first, Table second, Device device) {
    first.add(second);
    return first;
  }
}
