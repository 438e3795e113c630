package org.tornadolinalg.internal.ops.batch;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.ops.map.Broadcast;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;
import org.tornadolinalg.internal.spi.Sizes;

/** Element-wise work on batches, done on matrices that have a row for each matrix. */
public final class BatchMaps {
  private BatchMaps() {}

  /** Applies an operation, given the shape to which the batches' matrices are stretched. */
  public static Batch apply(
      List<Batch> batches, Broadcast shape, Function<Broadcast, Strided> operation) {
    int count = Batch.commonCount(batches);
    List<Operand> rows = new ArrayList<>();
    for (int n = 0; n < batches.size(); n++) {
      Operand matrix = shape.operands().get(n);
      rows.add(batches.get(n).with(matrix.size() == 1 ? matrix : shape.stretch(matrix)).flat());
    }
    int size = Sizes.elements(DType.BOOL, shape.rows(), shape.cols());
    return Batch.ofRows(
        operation.apply(new Broadcast(rows, 2, count, size)), shape.rows(), shape.cols());
  }
}
