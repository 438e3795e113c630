package org.tornadolinalg;

import java.util.ArrayList;
import java.util.List;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Storage;
import org.tornadolinalg.internal.runtime.Strided;

/**
 * Wraps what an operation has allocated as the public array that owns it. An allocation is wrapped
 * once; further arrays over it are views of that one.
 */
final class Results {
  private final Device device;

  Results(Device device) {
    this.device = device;
  }

  /** Returns the wrapper that the operand's structure calls for. */
  DeviceMatrix matrix(Operand result) {
    return DeviceMatrix.of(owning(result), result);
  }

  Dense dense(Operand result) {
    return (Dense) matrix(result);
  }

  Diagonal diagonal(Operand result) {
    return (Diagonal) matrix(result);
  }

  DeviceVector vector(Operand column) {
    return new DeviceVector(owning(column), column);
  }

  DeviceScalar scalar(Operand entry) {
    return new DeviceScalar(owning(entry), entry);
  }

  /** Returns a scalar, vector or matrix for 0, 1 or 2 dimensions. */
  DeviceArray array(int dimensions, Operand result) {
    return switch (dimensions) {
      case 0 -> scalar(result);
      case 1 -> vector(result);
      default -> matrix(result);
    };
  }

  Origin owning(Operand result) {
    List<Storage> owned = new ArrayList<>(1);
    for (Strided part : result.parts()) {
      if (part.storage().adopt()) {
        owned.add(part.storage());
      } else if (!owned.contains(part.storage())) {
        throw new IllegalStateException("an operation returned memory that another array owns");
      }
    }
    return new Origin(device, owned);
  }
}
