package org.tornadolinalg.spark;

import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.tornadolinalg.DeviceMatrix;

/** One task's share of a matrix, which it goes through once. */
record Blocks(RowReader reader, Recipe recipe, Worker worker) {
  /** Rows are read between turns, so one task reads while another has the device. */
  void forEachOnDevice(Consumer<DeviceMatrix> action) {
    while (reader.hasNext()) {
      Table rows = reader.next(_ -> {});
      worker.turn(
          device -> {
            action.accept(recipe.apply(rows, device));
            return rows;
          });
    }
  }

  /** Returns the next block, which the one after it may overwrite. */
  Table nextOnHost(Consumer<InternalRow> onEachRow) {
    Table rows = reader.next(onEachRow);
    return recipe.steps().isEmpty()
        ? rows
        : worker.turn(device -> Table.of(recipe.apply(rows, device)));
  }
}
