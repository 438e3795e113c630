package org.tornadolinalg.tests.iterative;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.F64;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.ClosedException;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.IterationOptions;
import org.tornadolinalg.LinearOperator;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tests.support.Wrapper;

class LinearOperatorTest extends OnDevice {
  @Test
  void sumAppliesEveryKindOfTerm() {
    List<Wrapper> wrappers =
        ON_TORNADO ? List.of(Wrapper.DENSE, Wrapper.KRONECKER, Wrapper.DIAGONAL) : Wrapper.ALL;
    for (int n : List.of(6, 38)) {
      List<DeviceMatrix> terms = new ArrayList<>();
      Host dense = Host.identity(n).times(0);
      for (Wrapper wrapper : wrappers) {
        Wrapper.Sample term = wrapper.sample(DEVICE, C128, n, n, terms.size());
        terms.add(term.matrix());
        dense = dense.minus(term.dense().times(-1));
      }
      Host x = Host.random(F64, n, 1, 99);
      dense
          .times(x)
          .assertMatches("apply", LinearOperator.sum(terms).apply(x.uploadVector(DEVICE, F64)), 50);
    }
  }

  @Test
  void refusesBadTermsAndVectors() {
    Dense square = DEVICE.zeroMatrix(F64, 2, 2);
    assertThatThrownBy(() -> LinearOperator.sum(List.of()))
        .isInstanceOf(InvalidArgumentException.class);
    assertThatThrownBy(() -> LinearOperator.of(DEVICE.zeroMatrix(F64, 2, 3)))
        .isInstanceOf(ShapeException.class);
    assertThatThrownBy(() -> LinearOperator.sum(List.of(square, DEVICE.identity(F64, 3))))
        .isInstanceOf(ShapeException.class)
        .hasMessageContaining("2×2 and 3×3");
    LinearOperator operator = LinearOperator.of(square);
    assertThatThrownBy(() -> operator.apply(DEVICE.zeroVector(F64, 3)))
        .isInstanceOf(ShapeException.class);
    square.close();
    assertThatThrownBy(() -> operator.apply(DEVICE.zeroVector(F64, 2)))
        .isInstanceOf(ClosedException.class);
  }

  @Test
  void refusesBadOptions() {
    for (double tolerance : List.of(0.0, -1e-3, 1.0, Double.NaN)) {
      assertThatThrownBy(() -> IterationOptions.DEFAULT.withTolerance(tolerance))
          .isInstanceOf(InvalidArgumentException.class);
    }
    assertThatThrownBy(() -> IterationOptions.DEFAULT.withMaxIterations(0))
        .isInstanceOf(InvalidArgumentException.class);
  }
}
