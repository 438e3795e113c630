package org.tornadolinalg.tests.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.cholesky;
import static org.tornadolinalg.Linalg.eigh;
import static org.tornadolinalg.Linalg.expm;
import static org.tornadolinalg.Linalg.lstsq;
import static org.tornadolinalg.Linalg.lu;
import static org.tornadolinalg.Linalg.matrixPower;
import static org.tornadolinalg.Linalg.qr;
import static org.tornadolinalg.Linalg.solve;
import static org.tornadolinalg.Linalg.svd;
import static org.tornadolinalg.tests.solve.Matrices.real;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Kronecker;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;

/** Answers that are in range, although a step on the plain way to them is not. */
class PartialResultsTest extends OnDevice {
  private static double pick(DType dtype, double single, double otherwise) {
    return dtype.realType() == F32 ? single : otherwise;
  }

  private static Host column(double... entries) {
    return real(entries).transpose();
  }

  @ParameterizedTest
  @MethodSource("org.tornadolinalg.tests.solve.Types#sample")
  void theScalesOfAKroneckersFactorsCancelInItsPowers(DType dtype) {
    Kronecker a =
        Kronecker.of(column(1e10).upload(DEVICE, dtype), column(1e-10).upload(DEVICE, dtype));
    for (int exponent : new int[] {40, -40, 5000}) {
      column(1)
          .assertMatches("power " + exponent, matrixPower(a, exponent), 4 * Math.abs(exponent));
    }
  }

  @ParameterizedTest
  @MethodSource("org.tornadolinalg.tests.solve.Types#sample")
  void theScalesOfAKroneckersFactorsCancelInASolve(DType dtype) {
    double far = pick(dtype, 0x1p100, 0x1p800);
    Host factor = real(new double[] {2, 1}, new double[] {1, 1});
    Dense large = factor.times(far).upload(DEVICE, dtype);
    Dense small = factor.times(1 / far).upload(DEVICE, dtype);
    Dense b = column(9, 6, 6, 4).times(far).upload(DEVICE, dtype);
    column(far, far, far, far)
        .assertMatches("large first", solve(Kronecker.of(large, small), b), 32);
    column(far, far, far, far)
        .assertMatches("small first", solve(Kronecker.of(small, large), b), 32);
  }

  @ParameterizedTest
  @MethodSource("org.tornadolinalg.tests.solve.Types#sample")
  void singularValuesBeyondTheRangeStillSolve(DType dtype) {
    double top = pick(dtype, 2e38, 1e308);
    Dense a =
        real(new double[] {1, 1}, new double[] {1, -1}).times(1.5 * top).upload(DEVICE, dtype);
    Dense b = column(top, top).upload(DEVICE, dtype);
    Host x = column(2.0 / 3, 0);
    x.assertMatches("svd", svd(a).solve(b), 8);
    x.assertMatches("eigh", eigh(a).solve(b), 8);
    x.assertMatches("solve", solve(a, b), 8);
    x.assertMatches("lstsq", lstsq(a, b).solution(), 8);
  }

  @ParameterizedTest
  @MethodSource("org.tornadolinalg.tests.solve.Types#sample")
  void rightHandSidesMayFillTheRange(DType dtype) {
    double top = pick(dtype, 3e38, 1.6e308);
    Dense a = real(new double[] {4, 3}, new double[] {3, 8}).upload(DEVICE, dtype);
    Dense b = column(top, -top).upload(DEVICE, dtype);
    Host x = column(11.0 / 23, -7.0 / 23).times(top);
    x.assertMatches("solve", solve(a, b), 8);
    x.assertMatches("lu", lu(a).solve(b), 8);
    x.assertMatches("cholesky", cholesky(a).solve(b), 8);
    x.assertMatches("qr", qr(a).solve(b), 8);
    x.assertMatches("svd", svd(a).solve(b), 8);
    x.assertMatches("eigh", eigh(a).solve(b), 8);
    x.assertMatches("lstsq", lstsq(a, b).solution(), 8);
    column(11.0 / 32, -1.0 / 8).times(top).assertMatches("triangle", solve(a.upper(), b), 8);
  }

  @ParameterizedTest
  @MethodSource("org.tornadolinalg.tests.solve.Types#sample")
  void aTinyColumnGetsItsOwnCoefficientAndNoNoise(DType dtype) {
    double far = pick(dtype, 1e30, 1e200);
    Host a =
        real(
            new double[] {far, 1 / far},
            new double[] {far, 2 / far},
            new double[] {3 * far, 1 / far});
    Dense matrix = a.upload(DEVICE, dtype);
    column(1, 0).assertMatches("one side", lstsq(matrix, matrix.column(0)).solution(), 4);
    Host many = Host.of(2, 9, (i, _) -> i == 0 ? Host.ONE : Host.ZERO);
    many.assertMatches(
        "many sides", lstsq(matrix, a.times(many).upload(DEVICE, dtype)).solution(), 4);
    Dense apart = real(new double[] {0x1p40, 0}, new double[] {0, 0x1p-40}).upload(DEVICE, dtype);
    column(1, 3)
        .assertMatches(
            "apart", lstsq(apart, column(0x1p40, 0x3p-40).upload(DEVICE, dtype)).solution(), 4);
  }

  @ParameterizedTest
  @ValueSource(ints = {-1010, -980, 0, 1015})
  void refinementWorksAtAnyScale(int exponent) {
    Host a = Matrices.hilbert(8).times(Math.scalb(1.0, exponent));
    Host x = column(1, 1, 0, 0, 0, 0, 0, 0);
    Host found = Host.of(lstsq(a.upload(DEVICE, F64), a.times(x).upload(DEVICE, F64)).solution());
    assertThat(x.errorOf(found)).isLessThan(1e-6);
  }

  @ParameterizedTest
  @MethodSource("org.tornadolinalg.tests.solve.Types#sample")
  void aStiffExponentialKeepsItsSlowPart(DType dtype) {
    for (double fast : new double[] {-1e7, -1e17, pick(dtype, -1e37, -1e300)}) {
      Dense a = real(new double[] {fast, 0}, new double[] {0, 1}).upload(DEVICE, dtype);
      real(new double[] {0, 0}, new double[] {0, Math.E}).assertMatches("diagonal", expm(a), 16);
      // The fast state feeds the slow one, and passes on all that it has.
      Dense chain = real(new double[] {fast, 0}, new double[] {-fast, -1}).upload(DEVICE, dtype);
      Host decayed =
          real(new double[] {0, 0}, new double[] {fast / (fast + 1), 1}).times(1 / Math.E);
      decayed.assertMatches("chain", expm(chain), 16);
      decayed.assertMatches("triangular chain", expm(chain.lower()), 16);
      Dense spin =
          real(new double[] {0, 1, 0}, new double[] {-1, 0, 0}, new double[] {0, 0, fast})
              .upload(DEVICE, dtype);
      real(
              new double[] {Math.cos(1), Math.sin(1), 0},
              new double[] {-Math.sin(1), Math.cos(1), 0},
              new double[3])
          .assertMatches("rotation", expm(spin), 16);
    }
  }

  @ParameterizedTest
  @MethodSource("org.tornadolinalg.tests.solve.Types#sample")
  void anOscillatorInAnyUnitsTurnsAsFar(DType dtype) {
    double unit = pick(dtype, 0x1p120, 0x1p1000);
    Host turn =
        Host.of(
            expm(real(new double[] {0, unit}, new double[] {-1 / unit, 0}).upload(DEVICE, dtype)));
    Host back = Host.of(2, 2, (i, j) -> turn.get(i, j).times(Complex.of(Math.pow(unit, i - j), 0)));
    Host expected =
        real(new double[] {Math.cos(1), Math.sin(1)}, new double[] {-Math.sin(1), Math.cos(1)});
    assertThat(expected.errorOf(back)).isLessThan(16 * dtype.epsilon());
  }

  @ParameterizedTest
  @MethodSource("org.tornadolinalg.tests.solve.Types#sample")
  void anExponentialThatIsSmallEverywhereKeepsItsDigits(DType dtype) {
    Dense a = real(new double[] {-50, 1}, new double[] {0, -50}).upload(DEVICE, dtype);
    real(new double[] {1, 1}, new double[] {0, 1})
        .times(Math.exp(-50))
        .assertMatches("expm", expm(a), 400);
  }
}
