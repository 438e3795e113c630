package org.tornadolinalg.internal.calls;

import java.util.ArrayList;
import java.util.List;
import org.tornadolinalg.DType;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.LinearOperator;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.internal.ops.product.Matmuls;
import org.tornadolinalg.internal.ops.support.Checks;
import org.tornadolinalg.internal.runtime.Strided;

/** The operator of a sum of matrices. */
public final class MatrixSum implements LinearOperator {
  private final List<DeviceMatrix> terms;
  private final DType dtype;

  public MatrixSum(List<? extends DeviceMatrix> terms) {
    this.terms = List.copyOf(terms);
    Calls.perform("LinearOperator", terms, () -> terms.forEach(term -> check(term, terms.get(0))));
    dtype =
        terms.stream().map(DeviceArray::dtype).reduce(DType.BOOL, DType::promote).floatingType();
  }

  private static void check(DeviceMatrix term, DeviceMatrix first) {
    Checks.square("LinearOperator", Calls.operand(term));
    if (term.rows() != first.rows()) {
      throw new ShapeException(
          "LinearOperator: the terms must have one size, but are %s and %s"
              .formatted(Calls.operand(first).shape(), Calls.operand(term).shape()));
    }
  }

  @Override
  public Device device() {
    return terms.getFirst().device();
  }

  @Override
  public int size() {
    return terms.getFirst().rows();
  }

  @Override
  public DType dtype() {
    return dtype;
  }

  @Override
  public DeviceVector apply(DeviceVector x) {
    List<DeviceArray> arrays = new ArrayList<>(terms);
    arrays.add(x);
    return Calls.run("apply", arrays, out -> out.vector(times(x)));
  }

  private Strided times(DeviceVector x) {
    if (x.length() != size()) {
      throw new ShapeException(
          "apply: an operator of size %d needs a vector of that length, not %d"
              .formatted(size(), x.length()));
    }
    Strided sum = Handles.get().engine(device()).vector(dtype.promote(x.dtype()), size());
    Matmuls.write(Calls.operand(terms.getFirst()), Calls.operand(x), sum);
    for (DeviceMatrix term : terms.subList(1, terms.size())) {
      Matmuls.add(Calls.operand(term), Calls.operand(x), sum);
    }
    return sum;
  }

  @Override
  public String toString() {
    return "LinearOperator %s %d×%d on %s".formatted(dtype, size(), size(), device().name());
  }
}
