package org.tornadolinalg.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tornadolinalg.spark.Matrices.assertClose;
import static org.tornadolinalg.spark.Matrices.conditioned;
import static org.tornadolinalg.spark.Matrices.host;
import static org.tornadolinalg.spark.Matrices.normal;
import static org.tornadolinalg.spark.Matrices.singularValues;

import java.util.stream.Stream;
import org.ejml.simple.SimpleMatrix;
import org.ejml.simple.SimpleOperations.ElementOpReal;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tornadolinalg.Device;
import org.tornadolinalg.Trace;

/** The factorisation inside one partition, without Spark. */
class RunningQrTest {
  private static final int ROWS = 6000;
  private static final int COLS = 9;

  @AutoClose private static final Device DEVICE = Device.open();

  private static SimpleMatrix r(SimpleMatrix a, int blockRows, boolean endsInTarget) {
    RunningQr running = new RunningQr(a.getNumCols(), endsInTarget);
    Worker worker = Worker.on(DEVICE);
    for (int from = 0; from < a.getNumRows(); from += blockRows) {
      double[][] block = a.rows(from, Math.min(a.getNumRows(), from + blockRows)).toArray2();
      worker.turn(
          device -> {
            running.add(device.matrix(block));
            return block;
          });
    }
    return host(worker.turn(running::finish));
  }

  private static Named<SimpleMatrix> changed(String name, SimpleMatrix a, ElementOpReal change) {
    return Named.of(name, a.elementOp(change));
  }

  static Stream<Named<SimpleMatrix>> awkward() {
    SimpleMatrix plain = normal(ROWS, COLS, 1);
    SimpleMatrix bad = conditioned(ROWS, COLS, 1e13, 2);
    return Stream.of(
        Named.of("independent", plain),
        Named.of("mildly correlated", conditioned(ROWS, COLS, 8, 3)),
        Named.of("ill conditioned", bad),
        Named.of("zeros", new SimpleMatrix(ROWS, COLS)),
        changed("powers of a trend", plain, (i, j, _) -> Math.pow(i, j)),
        changed("ill conditioned, then not", bad, (i, j, x) -> i < 4000 ? x : plain.get(i, j)),
        changed("one huge row", plain, (i, _, x) -> i == 3000 ? 1e9 * x : x),
        changed("growing rows", plain, (i, _, x) -> x * Math.exp(i / 200.0)),
        changed("shrinking rows", plain, (i, _, x) -> x * Math.exp(-i / 20.0)),
        changed("a column of zeros", plain, (_, j, x) -> j == 2 ? 0 : x),
        changed("a late, tiny column", plain, (i, j, x) -> j != 2 ? x : i < 5000 ? 0 : 1e-30 * x),
        changed("equal columns", plain, (i, j, x) -> j == 4 ? plain.get(i, 0) : x),
        changed("dummies and ones", plain, (i, j, _) -> j == 0 || i % 8 == j - 1 ? 1 : 0),
        changed("sorted dummies", plain, (i, j, _) -> j == 0 || i / 750 == j - 1 ? 1 : 0),
        changed("huge", plain, (_, _, x) -> 1e200 * x),
        changed("tiny", plain, (_, _, x) -> 1e-200 * x),
        changed("tiny, then huge", plain, (i, _, x) -> (i < 3000 ? 1e-200 : 1e200) * x),
        changed("mixed units", plain, (_, j, x) -> Math.pow(1e40, j - 4) * x));
  }

  /** Singular values near eps would be lost if anything ill conditioned were squared. */
  @ParameterizedTest
  @MethodSource("awkward")
  void rHasTheSingularValuesAndTheGramMatrixOfTheScaledColumns(SimpleMatrix a) {
    double[] sizes = new double[COLS];
    for (int j = 0; j < COLS; j++) {
      sizes[j] = Math.max(Double.MIN_NORMAL, a.getColumn(j).elementMaxAbs());
    }
    ElementOpReal scaling = (_, j, x) -> x / sizes[j];
    SimpleMatrix scaled = a.elementOp(scaling);
    for (int blockRows : new int[] {257, ROWS}) {
      SimpleMatrix r = r(a, blockRows, false).elementOp(scaling);
      assertClose(singularValues(r), singularValues(scaled), 5e-14);
      assertClose(r.transpose().mult(r), scaled.transpose().mult(scaled), 5e-14);
    }
  }

  /** Every row rounds alike, which costs EJML's own sums a digit; so the answer is written out. */
  @Test
  void equalRowsHaveOneSingularValue() {
    SimpleMatrix expected = new SimpleMatrix(COLS, 1);
    expected.set(0, Math.sqrt(ROWS * COLS));
    assertClose(singularValues(r(SimpleMatrix.ones(ROWS, COLS), 257, false)), expected, 5e-14);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 1e-9, 1, 1e3})
  void aTargetIsProjectedWhateverItsNoise(double noise) {
    SimpleMatrix a = normal(ROWS, COLS, 4);
    SimpleMatrix b = a.mult(normal(COLS, 1, 5)).plus(noise, normal(ROWS, 1, 6));
    SimpleMatrix r = r(a.concatColumns(b), 500, true).rows(0, COLS);
    assertClose(r.cols(0, COLS).solve(r.getColumn(COLS)), a.solve(b), 1e-13);
  }

  @Test
  void rowsLikeTheFirstNeedNoReflections() {
    SimpleMatrix plain = normal(ROWS, COLS, 7);
    for (SimpleMatrix a :
        new SimpleMatrix[] {
          plain,
          conditioned(ROWS, COLS, 1e13, 8),
          plain.elementOp((ElementOpReal) (_, j, x) -> j == 2 ? 0 : x)
        }) {
      assertThat(panels(a)).isPositive().isEqualTo(panels(a.rows(0, 4 * COLS)));
    }
  }

  private static long panels(SimpleMatrix a) {
    Trace trace = DEVICE.trace(() -> r(a, 300, false));
    return trace.launches().stream().filter(launch -> launch.kernel().contains("qr_")).count();
  }
}
