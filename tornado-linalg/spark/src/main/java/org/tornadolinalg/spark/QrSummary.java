package org.tornadolinalg.spark;

import org.tornadolinalg.Device;

/**
 * The R of {@code A = Q·R}, with min(rows, cols) rows.
 *
 * @param endsInTarget whether the last column is a right-hand side. R's last pivot, the length of
 *     the residual, is then not wanted, and may be anything.
 */
record QrSummary(int cols, boolean endsInTarget) implements Summary {
  @Override
  public Table empty() {
    return Table.zeros(0, cols);
  }

  @Override
  public Table of(Blocks blocks) {
    RunningQr running = new RunningQr(cols, endsInTarget);
    blocks.forEachOnDevice(running::add);
    return blocks.worker().turn(running::finish);
  }

  @Override
  public Table merge(Table first, Table second, Device device) {
    return RunningQr.stacked(first, second.upload(device));
  }
}
