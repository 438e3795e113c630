package org.tornadolinalg;

import java.util.List;

/**
 * A result that owns several device arrays, such as a factorisation. It hands out views of them.
 */
public abstract class DeviceResult implements AutoCloseable {
  DeviceResult() {}

  /** Returns the arrays that it owns. */
  abstract List<? extends DeviceArray> arrays();

  /** Frees its arrays, which closes the views that it has handed out. */
  @Override
  public final void close() {
    arrays().forEach(DeviceArray::close);
    release();
  }

  /** Frees what it holds besides arrays. */
  void release() {}

  /** Returns a view of one of its arrays, which a caller may close without harm. */
  @SuppressWarnings("unchecked") // An operand always calls for the same class.
  static <T extends DeviceArray> T viewOf(T part) {
    return (T)
        switch (part) {
          case DeviceMatrix _ -> DeviceMatrix.of(part.view(), part.operand);
          case DeviceVector _ -> new DeviceVector(part.view(), part.operand);
          case MatrixBatch batch -> new MatrixBatch(part.view(), batch.batch);
          case DeviceScalar _ -> new DeviceScalar(part.view(), part.operand);
        };
  }
}
