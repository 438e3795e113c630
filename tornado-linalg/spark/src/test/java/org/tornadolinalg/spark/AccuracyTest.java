package org.tornadolinalg.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.tornadolinalg.spark.Matrices.assertClose;
import static org.tornadolinalg.spark.Matrices.assertOrthonormal;
import static org.tornadolinalg.spark.Matrices.centred;
import static org.tornadolinalg.spark.Matrices.conditioned;
import static org.tornadolinalg.spark.Matrices.host;
import static org.tornadolinalg.spark.Matrices.normal;
import static org.tornadolinalg.spark.Matrices.singularValues;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.ejml.simple.SimpleMatrix;
import org.ejml.simple.SimpleOperations.ElementOpReal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tornadolinalg.Linalg;
import org.tornadolinalg.SingularMatrixException;
import org.tornadolinalg.Tolerance;

/** Any partitions, any rank, any condition. */
class AccuracyTest extends OnSpark {
  static Stream<int[]> cuts() {
    return Stream.of(
        new int[] {}, new int[] {0, 0, 1, 2, 257, 257}, new int[] {256}, evenCuts(257, 18));
  }

  @ParameterizedTest
  @MethodSource("cuts")
  void thePartitionsDoNotMatter(int[] cuts) {
    SimpleMatrix a = conditioned(257, 9, 10, 1);
    SimpleMatrix b = normal(257, 1, 2);
    TallMatrix tall = tall(a, b, cuts);
    assertClose(tall.lstsq(device, "y"), a.solve(b), 1e-13);
    SimpleMatrix r = host(Linalg.qr(device.matrix(a.toArray2())).r());
    assertClose(
        tall.r(device),
        r.elementOp((ElementOpReal) (i, _, x) -> x * Math.signum(r.get(i, i))),
        1e-14);
    assertClose(tall.gram(device), a.transpose().mult(a), 1e-14);
    SimpleMatrix v = centred(a).svd(true).getV();
    for (int j = 0; j < 9; j++) {
      SimpleMatrix column = v.getColumn(j);
      v.setColumn(j, column.elementMax() == column.elementMaxAbs() ? column : column.negative());
    }
    assertClose(tall.pca(device, 9).components(), v, 1e-12);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5, 20})
  void filipKeepsSevenDigits(int partitions) throws IOException {
    Path file = Path.of(System.getProperty("tornadolinalg.root"), "../shared/data/Filip.dat");
    assumeTrue(Files.exists(file), "../shared/data/Filip.dat is absent");
    List<String> lines = Files.readAllLines(file);
    SimpleMatrix a =
        new SimpleMatrix(82, 11)
            .elementOp((ElementOpReal) (i, j, _) -> Math.pow(number(lines, 60 + i, 1), j));
    SimpleMatrix b =
        new SimpleMatrix(82, 1).elementOp((ElementOpReal) (i, _, _) -> number(lines, 60 + i, 0));
    SimpleMatrix certified =
        new SimpleMatrix(11, 1).elementOp((ElementOpReal) (j, _, _) -> number(lines, 30 + j, 1));
    SimpleMatrix found = host(tall(a, b, evenCuts(82, partitions)).lstsq(device, "y"));
    assertClose(found.elementDiv(certified), SimpleMatrix.ones(11, 1), 1e-7);
  }

  private static double number(List<String> lines, int line, int word) {
    return Double.parseDouble(lines.get(line).strip().split("\\s+")[word]);
  }

  /** The residual is a tenth difference, which is orthogonal to every lower power. */
  @ParameterizedTest
  @ValueSource(doubles = {1, 0x1p-700, 0x1p700})
  void anIllConditionedFitWithALargeResidualIsRefined(double scale) {
    SimpleMatrix a =
        new SimpleMatrix(66, 8).elementOp((ElementOpReal) (i, j, _) -> Math.pow(i + 20, j));
    double[] difference = {1, -10, 45, -120, 210, -252, 210, -120, 45, -10, 1};
    SimpleMatrix x = SimpleMatrix.ones(8, 1);
    SimpleMatrix b = a.mult(x).elementOp((ElementOpReal) (i, _, y) -> y + 1e3 * difference[i % 11]);
    assertClose(tall(a.scale(scale), b.scale(scale), 7, 40).lstsq(device, "y"), x, 1e-9);
  }

  @Test
  void qAndUStayOrthonormalWhenTheMatrixIsIllConditioned() {
    SimpleMatrix a = conditioned(1025, 8, 1e12, 3);
    TallMatrix tall = tall(a, 300);
    TallQr qr = tall.qr(device);
    SimpleMatrix q = collect(qr.q());
    assertOrthonormal(q);
    assertClose(q.mult(host(qr.r())), a, 1e-14);
    TallSvd svd = tall.svd(device);
    SimpleMatrix u = collect(svd.u());
    assertOrthonormal(u);
    assertClose(u.mult(host(svd.singularValues()).diag()), a.mult(host(svd.v())), 1e-14);
    assertClose(svd.singularValues(), singularValues(a), 1e-14);
    assertClose(tall.svd(device, 2).singularValues(), singularValues(a).rows(0, 2), 1e-14);
  }

  @Test
  void dependentColumnsGiveTheSolutionOfLeastNorm() {
    SimpleMatrix a =
        new SimpleMatrix(20_000, 6)
            .elementOp((ElementOpReal) (i, j, _) -> j == 0 || i % 5 == j - 1 ? 1 : 0);
    SimpleMatrix b = normal(20_000, 1, 4);
    TallMatrix tall = tall(a, b, 9000, 9001);
    SimpleMatrix pinv = a.pseudoInverse();
    assertClose(tall.lstsq(device, "y"), pinv.mult(b), 1e-11);
    assertClose(collect(tall.pinvTransposed(device)), pinv.transpose(), 1e-11);
    assertThat(tall.svd(device).u().cols()).isEqualTo(5);
    assertThatThrownBy(() -> tall.qr(device))
        .isInstanceOf(SingularMatrixException.class)
        .hasMessageContaining("20000×6 matrix has rank 5");
  }

  @Test
  void theRankIsJudgedAsOnOneMachine() {
    SimpleMatrix b = normal(1000, 1, 5);
    SimpleMatrix units = normal(1000, 2, 6).mult(SimpleMatrix.diag(1, 1e-20));
    // Its last singular value lies between the cut-offs for three rows and for a thousand.
    SimpleMatrix nearly = conditioned(1000, 2, 1e14, 7);
    for (SimpleMatrix a : List.of(units, nearly)) {
      for (Tolerance tolerance : List.of(Tolerance.DEFAULT, Tolerance.relative(1e-6))) {
        assertClose(
            tall(a, b, 400).lstsq(device, "y", tolerance),
            host(
                Linalg.lstsq(
                        device.matrix(a.toArray2()), device.vector(b.getDDRM().data), tolerance)
                    .solution()),
            1e-12);
      }
    }
  }

  @Test
  void fewerRowsThanColumns() {
    SimpleMatrix a = normal(3, 5, 8);
    SimpleMatrix b = normal(3, 1, 9);
    TallMatrix tall = tall(a, b, 1);
    assertClose(tall.lstsq(device, "y"), a.pseudoInverse().mult(b), 1e-13);
    assertClose(tall.svdvals(device), singularValues(a), 1e-14);
    assertClose(collect(tall.pinvTransposed(device)), a.pseudoInverse().transpose(), 1e-13);
    assertThat(tall.r(device).shape()).containsExactly(3, 5);
    assertOrthonormal(host(tall.pca(device, 5).components()));
  }

  @Test
  void aMatrixOfZerosHasNoTerms() {
    TallMatrix zeros = tall(new SimpleMatrix(50, 3), normal(50, 1, 10), 20);
    assertThat(zeros.lstsq(device, "y").toDoubleArray()).containsExactly(0, 0, 0);
    assertThat(zeros.svd(device).v().shape()).containsExactly(3, 0);
    assertClose(collect(zeros.pinvTransposed(device)), new SimpleMatrix(50, 3), 0);
  }

  @Test
  void aLargeMeanCostsTheCovarianceNoDigits() {
    SimpleMatrix small =
        normal(500, 3, 11).elementOp((ElementOpReal) (_, j, x) -> j == 1 ? 0 : Math.rint(8 * x));
    SimpleMatrix found = host(tall(small.plus(1e15), 100, 350).cov(device));
    assertClose(found, centred(small).transpose().mult(centred(small)).divide(499), 1e-13);
    assertThat(found.getColumn(1).elementMaxAbs()).isZero();
  }
}
