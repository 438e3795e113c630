package org.tornadolinalg;

import java.util.concurrent.atomic.AtomicLong;
import org.tornadolinalg.internal.calls.Handles;
import org.tornadolinalg.internal.calls.Origin;
import org.tornadolinalg.internal.ops.batch.Batch;
import org.tornadolinalg.internal.ops.formula.Term;
import org.tornadolinalg.internal.runtime.Engine;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;

/** Lends this package's hidden members to {@code internal.calls}. */
final class RootHandles extends Handles {
  @Override
  protected Engine engine(Device device) {
    return device.engine;
  }

  @Override
  protected AtomicLong closedParents(Device device) {
    return device.closedParents;
  }

  @Override
  protected boolean allowsScalarAccess(Device device) {
    return device.allowsScalarAccess();
  }

  @Override
  protected Operand operand(DeviceArray array) {
    return array.operand;
  }

  @Override
  protected DeviceArray array(int dimensions, Origin origin, Operand operand) {
    return switch (dimensions) {
      case 0 -> new DeviceScalar(origin, operand);
      case 1 -> new DeviceVector(origin, operand);
      default -> DeviceMatrix.of(origin, operand);
    };
  }

  @Override
  protected DeviceMatrix flipped(boolean adjoint, Origin origin, Operand operand) {
    return adjoint ? new Adjoint(origin, operand) : new Transpose(origin, operand);
  }

  @Override
  protected Batch batch(MatrixBatch array) {
    return array.batch;
  }

  @Override
  protected MatrixBatch batch(Origin origin, Batch batch) {
    return new MatrixBatch(origin, batch);
  }

  @Override
  protected Term term(Expr expr) {
    return expr.term;
  }

  @Override
  protected Expr expr(Term term) {
    return new Expr(term);
  }

  @Override
  protected void attribute(LinalgException failure, String operation) {
    failure.attributeTo(operation);
  }

  @Override
  protected void advise(LinalgException failure, String ending) {
    failure.advise(ending);
  }

  @Override
  protected void write(Preconditioner inverse, Operand x, Strided result) {
    inverse.write(x, result);
  }
}
