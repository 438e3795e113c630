package org.tornadolinalg.internal.calls;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.Adjoint;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.Expr;
import org.tornadolinalg.LinalgException;
import org.tornadolinalg.MatrixBatch;
import org.tornadolinalg.Preconditioner;
import org.tornadolinalg.Transpose;
import org.tornadolinalg.internal.ops.batch.Batch;
import org.tornadolinalg.internal.ops.formula.Term;
import org.tornadolinalg.internal.runtime.Engine;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;

/** What the public types hide from users, and lend to this package alone. */
public abstract class Handles {
  private static @Nullable Handles installed;

  /** Is called as {@link Device} is initialised, and so before any array exists. */
  public static void install(Handles handles) {
    installed = handles;
  }

  static Handles get() {
    return Objects.requireNonNull(installed);
  }

  protected abstract Engine engine(Device device);

  protected abstract AtomicLong closedParents(Device device);

  protected abstract boolean allowsScalarAccess(Device device);

  protected abstract Operand operand(DeviceArray array);

  /** Returns a scalar, a vector, or the matrix that the operand's structure calls for. */
  protected abstract DeviceArray array(int dimensions, Origin origin, Operand operand);

  /** Returns a {@link Transpose}, or an {@link Adjoint}. */
  protected abstract DeviceMatrix flipped(boolean adjoint, Origin origin, Operand operand);

  protected abstract Batch batch(MatrixBatch array);

  protected abstract MatrixBatch batch(Origin origin, Batch batch);

  protected abstract Term term(Expr expr);

  protected abstract Expr expr(Term term);

  protected abstract void attribute(LinalgException failure, String operation);

  protected abstract void advise(LinalgException failure, String ending);

  /** Applies a preconditioner with no copy of either vector. */
  protected abstract void write(Preconditioner inverse, Operand x, Strided result);
}
