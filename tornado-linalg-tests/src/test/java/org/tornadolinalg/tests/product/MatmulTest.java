package org.tornadolinalg.tests.product;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.tornadolinalg.DType.BOOL;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.copy;
import static org.tornadolinalg.Linalg.matmul;
import static org.tornadolinalg.Linalg.matmulInto;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tests.support.Wrapper;

/** matmul, against EJML. */
class MatmulTest extends OnDevice {
  @Test
  void everyPairingOfWrappers() {
    for (Pair<Wrapper, Wrapper> pair : cross(Wrapper.ALL, Wrapper.ALL)) {
      Wrapper.Sample a =
          pair.first().sample(DEVICE, C128, pair.first().isSquare() ? 18 : 20, 18, 1);
      Wrapper.Sample b = pair.second().sample(DEVICE, C128, 18, 15, 2);
      a.dense()
          .times(b.dense())
          .assertMatches("matmul " + pair, matmul(a.matrix(), b.matrix()), 20);
    }
  }

  @Test
  void everyWrapperTimesAVectorOnEitherSide() {
    for (Wrapper wrapper :
        ON_TORNADO ? List.of(Wrapper.ADJOINT, Wrapper.UNIT_LOWER, Wrapper.DIAGONAL) : Wrapper.ALL) {
      Wrapper.Sample a = wrapper.sample(DEVICE, C128, 35, 70, 3);
      Host x = Host.random(C128, a.dense().cols(), 1, 4);
      Host y = Host.random(C128, 35, 1, 5);
      a.dense()
          .times(x)
          .assertMatches(wrapper + "·x", matmul(a.matrix(), x.uploadVector(DEVICE, C128)), 40);
      a.dense()
          .transpose()
          .times(y)
          .assertMatches("y·" + wrapper, matmul(y.uploadVector(DEVICE, C128), a.matrix()), 40);
    }
  }

  @ParameterizedTest
  @CsvSource({"48,96", "257,131", "65,1025"})
  void aMatrixTimesItsOwnTransposeIsHalfComputedAndMirrored(int rows, int inner) {
    for (DType dtype : List.of(F32, C128)) {
      Host host = Host.random(dtype, rows, inner, 11);
      Dense a = host.upload(DEVICE, dtype);
      Dense tall = host.transpose().upload(DEVICE, dtype);
      Dense gram = matmul(a, a.adjoint());
      host.times(host.adjoint()).assertMatches("A·Aᴴ", gram, inner);
      host.times(host.transpose()).assertMatches("A·Aᵀ", matmul(a, a.transpose()), inner);
      host.times(host.adjoint())
          .transpose()
          .assertMatches("Aᴴ·A", matmul(tall.adjoint(), tall), inner);
      assertThat(Host.of(gram).minus(Host.of(gram).adjoint()).norm()).isZero();
      assertThat(DEVICE.trace(() -> matmul(a, a.adjoint())).launches().getLast().kernel())
          .isEqualTo("mirror");
    }
  }

  @Test
  void everyPairingOfTypes() {
    for (Pair<DType, DType> pair : cross(List.of(DType.values()), List.of(DType.values()))) {
      Host a = Host.random(pair.first(), 5, 3, 6);
      Host b = Host.random(pair.second(), 3, 4, 7);
      Dense product = matmul(a.upload(DEVICE, pair.first()), b.upload(DEVICE, pair.second()));
      Host sums = a.times(b);
      assertThat(product.dtype()).isEqualTo(pair.first().promote(pair.second()));
      (product.dtype() == BOOL
              ? Host.of(5, 4, (i, j) -> sums.get(i, j).abs() > 0 ? Host.ONE : Host.ZERO)
              : sums)
          .assertMatches("matmul " + pair, product, 8);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "0,3,2",
    "3,0,2",
    "3,0,1",
    "1,1,1",
    "1,1025,1",
    "4099,1,1",
    "2,1025,3",
    "3,2049,2",
    "33,4100,35",
    "33,5,33",
    "64,19,65",
    "128,16,64",
    "129,17,65",
    "257,33,257",
    "65,257,33"
  })
  void sizesRoundTheTiles(int rows, int inner, int cols) {
    for (DType dtype : List.of(F32, C128)) {
      Host a = Host.random(dtype, rows, inner, 8);
      Host b = Host.random(dtype, inner, cols, 9);
      // The destination's old contents, NaN, must not show.
      Dense frame = DEVICE.fullMatrix(dtype, rows + 1, cols + 1, Double.NaN);
      a.times(b)
          .assertMatches(
              "matmul",
              matmulInto(
                  a.upload(DEVICE, dtype), b.upload(DEVICE, dtype), frame.block(0, 0, rows, cols)),
              40);
      assertThat(frame.row(rows).toComplexArray()).allMatch(x -> Double.isNaN(x.real()));
      assertThat(frame.column(cols).toComplexArray()).allMatch(x -> Double.isNaN(x.real()));
    }
  }

  @Test
  void aLongInnerDimensionDoesNotDriftInFloat() {
    int rows = 1_000_000;
    Dense a = DEVICE.fullMatrix(F32, rows, 2, 0.1);
    double exact = rows * (double) 0.1f * 0.1f;
    for (float entry : matmul(a.transpose(), a).toFlatFloatArray()) {
      // One running sum is 1.3% short.
      assertThat((double) entry).isCloseTo(exact, withinPercentage(0.003));
    }
  }

  @Test
  void structuralZerosAreExactBesideInfinity() {
    Dense ones = DEVICE.fullMatrix(F64, 40, 40, 1);
    Dense b = DEVICE.fullMatrix(F64, 40, 3, 1);
    copy(DEVICE.fullVector(F64, 3, Double.POSITIVE_INFINITY), b.row(39));
    Host.of(40, 3, (i, _) -> Complex.of(i == 39 ? Double.POSITIVE_INFINITY : i + 1, 0))
        .assertMatches("lower", matmul(ones.lower(), b), 0);
    Host.of(b).assertMatches("diagonal", matmul(DEVICE.identity(F64, 40), b), 0);
  }

  @Test
  void aDiagonalIsAScalingAndTheDestinationMayBeAnOperand() {
    Diagonal d = DEVICE.fullVector(F64, 1025, 2).asDiagonal();
    Dense b = DEVICE.fullMatrix(F64, 1025, 3, 1);
    assertThat(DEVICE.trace(() -> matmul(d, b)).workItems()).isEqualTo(3 * 1025);
    assertThat(DEVICE.trace(() -> matmul(d, d)).workItems()).isEqualTo(1025);
    Dense a = DEVICE.matrix(new double[][] {{1, 2}, {3, 4}});
    assertThat(matmulInto(a, a, a).toFlatDoubleArray()).containsExactly(7, 10, 15, 22);
    assertThatThrownBy(() -> matmul(b, b))
        .isInstanceOf(ShapeException.class)
        .hasMessageContaining("1025×3 times 1025×3");
  }
}
