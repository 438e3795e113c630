package org.tornadolinalg.tests.reduce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.DType.I32;
import static org.tornadolinalg.Linalg.argmin;
import static org.tornadolinalg.Linalg.cumprod;
import static org.tornadolinalg.Linalg.dot;
import static org.tornadolinalg.Linalg.max;
import static org.tornadolinalg.Linalg.norm;
import static org.tornadolinalg.Linalg.prod;
import static org.tornadolinalg.Linalg.sum;
import static org.tornadolinalg.Linalg.trace;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Axis;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.Kronecker;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.Trace;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;

class StructuredReductionTest extends OnDevice {
  @Test
  void aDiagonalCostsItsLengthAndSeesItsZeros() {
    int n = 100_000;
    double[] values = new double[n];
    Arrays.fill(values, -2);
    values[n - 1] = -3;
    Diagonal a = DEVICE.vector(values).asDiagonal();
    Trace trace =
        DEVICE.trace(
            () -> {
              assertThat(argmin(a).longValue()).isEqualTo((long) n * n - 1);
              assertThat(max(a).doubleValue()).isZero();
              assertThat(max(a, Axis.ACROSS).toDoubleArray()).isEqualTo(new double[n]);
            });
    assertThat(trace.workItems()).isLessThan(3L * n);
    assertThat(trace.peakBytes()).isLessThan(16L * n);
  }

  @Test
  @Tag("jvm")
  void everyStatisticOfADiagonal() {
    for (double[] values : new double[][] {{-4}, {-1, -2, -3}, {0, 2, 0}, {5, 0, 5}}) {
      Diagonal a = DEVICE.vector(values).asDiagonal();
      for (Statistic statistic : Statistic.values()) {
        statistic.check(Arrays.toString(values), a, Host.of(a), 2);
      }
    }
  }

  @Test
  @Tag("jvm")
  void structuralZerosAreExactBesideInfinity() {
    DeviceVector x = DEVICE.vector(new double[] {Double.POSITIVE_INFINITY, 2});
    assertThat(prod(x.asDiagonal()).doubleValue()).isZero();
    assertThat(prod(x.asDiagonal().toDense().upper(), Axis.DOWN).toDoubleArray())
        .containsExactly(0, 0);
    assertThat(cumprod(x.asDiagonal(), Axis.ACROSS).row(0).toDoubleArray())
        .containsExactly(Double.POSITIVE_INFINITY, 0);
    assertThat(dot(x, x.asDiagonal().row(1)).doubleValue()).isEqualTo(4);
  }

  @Test
  void aKroneckerProductIsReducedThroughItsFactors() {
    Dense a = DEVICE.fullMatrix(F64, 100, 100, 0.5);
    Kronecker product = Kronecker.of(a, a, a);
    assertThat(sum(product).doubleValue()).isEqualTo(0.125e12);
    assertThat(trace(product).doubleValue()).isEqualTo(0.125e6);
    assertThat(norm(product).doubleValue()).isEqualTo(0.125e6);
    assertThatThrownBy(() -> max(product))
        .isInstanceOf(ShapeException.class)
        .hasMessageContaining("1000000×1000000");
  }

  @Test
  @Tag("jvm")
  void factorsAreReducedInTheProductsPrecision() {
    Kronecker product =
        Kronecker.of(
            DEVICE.randomMatrix(F32, 4, 3, 1),
            DEVICE.randomMatrix(C128, 2, 5, 2),
            DEVICE.identity(I32, 2));
    for (Statistic statistic :
        List.of(
            Statistic.SUM,
            Statistic.MEAN,
            Statistic.NORM_ONE,
            Statistic.NORM_TWO,
            Statistic.NORM_INFINITY)) {
      statistic.check("mixed factors", product, Host.of(product), 200);
    }
  }
}
