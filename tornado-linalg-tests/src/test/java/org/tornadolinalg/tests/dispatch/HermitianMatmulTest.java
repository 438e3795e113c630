package org.tornadolinalg.tests.dispatch;

import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.Linalg.matmul;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.DType;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.LinearOperator;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tests.support.Wrapper;
import org.tornadolinalg.tests.support.Wrapper.Sample;

/** The jvm device multiplies a large Hermitian matrix by a few columns block by block. */
@Tag("jvm")
class HermitianMatmulTest extends OnDevice {
  @Test
  void eitherHalfMultipliesOnEitherSide() {
    List<Wrapper> halves = List.of(Wrapper.HERMITIAN_UPPER, Wrapper.HERMITIAN_LOWER);
    for (Pair<Wrapper, DType> pair : cross(halves, List.of(F32, C128))) {
      for (int n : List.of(49, 257)) {
        Sample a = pair.first().sample(DEVICE, pair.second(), n, n, n);
        Sample b = Wrapper.ADJOINT.sample(DEVICE, C128, n, 3, 1);
        Host product = a.dense().times(b.dense());
        product.assertMatches("A·B", matmul(a.matrix(), b.matrix()), 50);
        product.adjoint().assertMatches("Bᴴ·A", matmul(b.matrix().adjoint(), a.matrix()), 50);

        DeviceVector x = b.matrix().column(0);
        LinearOperator twice = LinearOperator.sum(List.of(a.matrix(), a.matrix()));
        a.dense().times(Host.of(x)).times(2).assertMatches("(A + A)·x", twice.apply(x), 50);
      }
    }
  }
}
