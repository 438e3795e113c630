package org.tornadolinalg;

import java.util.Arrays;
import org.tornadolinalg.internal.kernel.lang.Structure;
import org.tornadolinalg.internal.ops.copy.Copies;
import org.tornadolinalg.internal.runtime.Engine;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;

/** The class, type and shape of a recording's input or result, from which more like it are made. */
final class Likeness {
  private final Class<?> kind;
  private final int[] shape;
  private final Operand model;

  Likeness(DeviceArray example) {
    if (example instanceof Kronecker) {
      throw new NotRecordableException(
          "a Kronecker cannot pass into or out of a recording; pass its factors");
    }
    kind = example.getClass();
    shape = example.shape();
    model = example.operand;
  }

  Strided allocate() {
    Engine engine = model.engine();
    if (kind != Transpose.class && kind != Adjoint.class) {
      return Copies.allocateLike(model, model.dtype());
    }
    Strided byColumns = engine.matrixByColumns(model.dtype(), model.rows(), model.cols());
    return kind == Adjoint.class ? byColumns.conjugated() : byColumns;
  }

  DeviceArray wrap(Origin origin, Strided memory) {
    if (kind == Transpose.class) {
      return new Transpose(origin, memory);
    }
    return switch (shape.length) {
      case 0 -> new DeviceScalar(origin, memory);
      case 1 -> new DeviceVector(origin, memory);
      default ->
          kind == Adjoint.class ? new Adjoint(origin, memory) : DeviceMatrix.of(origin, memory);
    };
  }

  /**
   * Returns an input in the form of the stand-in that it is copied to, as the recorded copy
   * expects.
   */
  Strided accept(int position, DeviceArray input, Strided standIn) {
    Structure given = input.operand.structure();
    if (!Arrays.equals(input.shape(), shape)) {
      throw new ShapeException(mismatch(position, input));
    }
    if (input.dtype() != model.dtype()
        || (given == Structure.COMPUTED ? Structure.GENERAL : given) != standIn.structure()) {
      throw new InvalidArgumentException(mismatch(position, input));
    }
    if (input.operand instanceof Strided x && x.conjugate() == standIn.conjugate()) {
      return x;
    }
    Strided plain = allocate();
    Copies.write(input.operand, plain);
    return plain;
  }

  private String mismatch(int position, DeviceArray input) {
    return "replay: input %d is %s, but the recording was made for %s %s %s; record again for it"
        .formatted(position, input, kind.getSimpleName(), model.dtype(), Arrays.toString(shape));
  }
}
