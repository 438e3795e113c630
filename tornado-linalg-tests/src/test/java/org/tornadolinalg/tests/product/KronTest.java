package org.tornadolinalg.tests.product;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tornadolinalg.DType.BOOL;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.C64;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.DType.I32;
import static org.tornadolinalg.DType.I64;
import static org.tornadolinalg.Linalg.addKronInto;
import static org.tornadolinalg.Linalg.copy;
import static org.tornadolinalg.Linalg.kron;
import static org.tornadolinalg.Linalg.kronInto;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.InexactConversionException;
import org.tornadolinalg.Kronecker;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.Trace;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tests.support.Wrapper;

/** kron, against its definition. */
class KronTest extends OnDevice {
  private static Host definition(Host a, Host b) {
    return Host.of(
        a.rows() * b.rows(),
        a.cols() * b.cols(),
        (i, j) -> a.get(i / b.rows(), j / b.cols()).times(b.get(i % b.rows(), j % b.cols())));
  }

  @Test
  void everyPairingOfWrappersInOneLaunchWithNothingMaterialised() {
    for (Pair<Wrapper, Wrapper> pair : cross(Wrapper.ALL, Wrapper.ALL)) {
      Wrapper.Sample a = pair.first().sample(DEVICE, C128, 4, 3, 1);
      Wrapper.Sample b = pair.second().sample(DEVICE, C128, 2, 6, 2);
      List<DeviceMatrix> results = new ArrayList<>();
      Trace trace = DEVICE.trace(() -> results.add(kron(a.matrix(), b.matrix())));
      DeviceMatrix product = results.getFirst();
      long stored = product instanceof Diagonal ? product.rows() : product.size();
      definition(a.dense(), b.dense()).assertMatches("kron " + pair, product, 8);
      assertThat(product instanceof Diagonal)
          .isEqualTo(a.matrix() instanceof Diagonal && b.matrix() instanceof Diagonal);
      assertThat(trace.launches()).hasSize(1);
      assertThat(trace.workItems()).isEqualTo(stored);
      assertThat(trace.allocatedBytes()).isLessThan(16 * stored + 128);
    }
  }

  @Test
  void everyPairingOfTypesPromotes() {
    for (Pair<DType, DType> pair : cross(List.of(DType.values()), List.of(DType.values()))) {
      Host a = Host.random(pair.first(), 3, 2, 3);
      Host b = Host.random(pair.second(), 1, 5, 4);
      DeviceMatrix product = kron(a.upload(DEVICE, pair.first()), b.upload(DEVICE, pair.second()));
      assertThat(product.dtype()).isEqualTo(pair.first().promote(pair.second()));
      definition(a, b).assertMatches("kron " + pair, product, 4);
    }
    assertThat(
            List.of(
                F32.promote(I32),
                C64.promote(F64),
                C64.promote(F32),
                I32.promote(I64),
                BOOL.promote(F32),
                C64.promote(I64)))
        .containsExactly(F64, C128, C64, I64, F32, C128);
  }

  @Test
  void aRightFactorOfLongRows() {
    Host a = Host.random(C128, 2, 3, 7);
    Host b = Host.random(C128, 2051, 2, 8);
    definition(a, b.adjoint())
        .assertMatches(
            "long rows", kron(a.upload(DEVICE, C128), b.upload(DEVICE, C128).adjoint()), 2);
  }

  @Test
  void vectorsAreColumnsAtAwkwardSizes() {
    for (int n : new int[] {0, 1, 257, 1025}) {
      Host x = Host.random(F64, n, 1, 5);
      Host a = Host.random(F64, 3, 2, 6);
      DeviceVector vector = x.uploadVector(DEVICE, F64);
      definition(x, a).assertMatches("vector, matrix", kron(vector, a.upload(DEVICE, F64)), 0);
      definition(a, x).assertMatches("matrix, vector", kron(a.upload(DEVICE, F64), vector), 0);
      DeviceVector both = kron(vector, DEVICE.vector(new double[] {2, -1}));
      definition(x, Host.of(2, 1, (i, _) -> Complex.of(2 - 3 * i, 0)))
          .assertMatches("vectors", both, 0);
    }
  }

  @Test
  void manyFactorsAreMultipliedInTheResultsPrecisionAndAddIntoADestination() {
    Host a = Host.random(F32, 2, 3, 7);
    Host b = Host.random(F32, 3, 2, 8);
    Host c = Host.random(C128, 2, 2, 9);
    List<DeviceMatrix> factors =
        List.of(a.upload(DEVICE, F32), b.upload(DEVICE, F32), c.upload(DEVICE, C128));
    Host expected = definition(definition(a, b), c);
    Dense product = (Dense) kron(factors);
    expected.assertMatches("three factors", product, 4);
    Trace trace = DEVICE.trace(() -> addKronInto(-3, factors, product));
    expected.times(-2).assertMatches("added", product, 8);
    assertThat(trace.launches()).hasSize(1);
    assertThat(trace.allocatedBytes()).isZero();
  }

  @Test
  void aDestinationMayBeAnOperandOrOfAnotherForm() {
    Dense a = DEVICE.matrix(new double[][] {{1, 2}, {3, 4}});
    assertThat(kronInto(a.transpose(), a.block(1, 1, 1, 1), a).toFlatDoubleArray())
        .containsExactly(4, 12, 8, 16);
    Diagonal d = DEVICE.vector(new double[] {2, 3}).asDiagonal();
    assertThat(addKronInto(0.5, List.of(d, d), DEVICE.identity(F64, 4)).diagonal().toDoubleArray())
        .containsExactly(3, 4, 4, 5.5);
    assertThatThrownBy(() -> kronInto(a, a, DEVICE.identity(F64, 4)))
        .isInstanceOf(InexactConversionException.class);
    assertThatThrownBy(() -> kronInto(a, a, a)).isInstanceOf(ShapeException.class);
  }

  @Test
  void aResultTooLargeIsRefusedBeforeAnyAllocation() {
    Dense a = DEVICE.zeroMatrix(F32, 300, 300);
    DeviceVector x = DEVICE.zeroVector(F32, 70_000);
    Diagonal huge = DEVICE.identity(F32, 90_000);
    assertThatThrownBy(() -> copy(Kronecker.of(a, a), huge))
        .isInstanceOf(ShapeException.class)
        .hasMessageContaining("2^31");
    Trace trace =
        DEVICE.trace(
            () -> {
              assertThatThrownBy(() -> kron(a, a))
                  .isInstanceOf(ShapeException.class)
                  .hasMessageContaining("90000×90000");
              assertThatThrownBy(() -> kron(x, x))
                  .isInstanceOf(ShapeException.class)
                  .hasMessageContaining("2^31");
            });
    assertThat(trace.allocatedBytes()).isZero();
  }
}
