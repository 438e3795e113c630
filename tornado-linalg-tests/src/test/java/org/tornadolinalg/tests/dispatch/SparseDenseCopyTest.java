package org.tornadolinalg.tests.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Axis;
import org.tornadolinalg.DType;
import org.tornadolinalg.Sparse;
import org.tornadolinalg.tests.sparse.Samples;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;

/** Every operation gives a sparse matrix the answer or the exception of its dense copy. */
@Tag("once")
class SparseDenseCopyTest extends OnDevice {
  @Test
  void everyOperationAgrees() {
    Host half = Samples.ragged(DType.C128, 6, 6, 1);
    Host definite = half.adjoint().times(half).minus(Host.identity(6).times(-1));
    Sparse wide =
        Samples.ragged(DType.F64, 9, 4, 2).upload(DEVICE, DType.F64).toSparse().transpose();
    List<String> mismatches = new ArrayList<>();
    for (Sparse a : List.of(definite.upload(DEVICE, DType.C128).toSparse(), wide)) {
      for (Operation operation : Operation.ALL) {
        Answer.of(operation, Operation.Operands.of(a.toDense(), Axis.DOWN))
            .differences(Answer.of(operation, Operation.Operands.of(a, Axis.DOWN)), 1e-9)
            .forEach(difference -> mismatches.add(operation + " of " + a + ": " + difference));
      }
    }
    assertThat(mismatches).isEmpty();
  }
}
