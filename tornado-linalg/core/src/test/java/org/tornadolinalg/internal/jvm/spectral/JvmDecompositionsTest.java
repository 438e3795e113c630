package org.tornadolinalg.internal.jvm.spectral;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.ejml.data.ZMatrixRMaj;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tornadolinalg.DType;
import org.tornadolinalg.OperationInterruptedException;
import org.tornadolinalg.internal.jvm.simd.JvmPrimitives;
import org.tornadolinalg.internal.jvm.threads.Workers;

class JvmDecompositionsTest {
  /** In units of n·eps. */
  private static final double LIMIT = 30;

  private static final DType[] TYPES = {DType.F64, DType.C128, DType.F32, DType.C64};
  private static final Workers WORKERS = new Workers(2);

  @AfterAll
  static void stopWorkers() {
    WORKERS.close();
  }

  @ParameterizedTest
  @EnumSource(Family.class)
  void decomposesHardMatrices(Family family) {
    for (int n : new int[] {1, 2, 3, 7, 20, 21, 43, 67}) {
      for (DType type : TYPES) {
        check(family, n, type);
      }
    }
  }

  @Test
  void decomposesEverySizeRoundLeavesAndPanels() {
    for (int n = 1; n <= 66; n++) {
      check(Family.RANDOM, n, TYPES[n % 4]);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "RANDOM,128,C128",
    "LOW_RANK,129,C128",
    "GLUED_WILKINSON,194,F64",
    "RANDOM,257,F64",
    "GRADED_DOWN,257,F32",
    "CLUSTERED,140,C64"
  })
  void decomposesLargerMatrices(Family family, int n, DType type) {
    check(family, n, type);
  }

  @ParameterizedTest
  @EnumSource(Family.class)
  void dividesHardMatricesForTheirEigenvaluesAlone(Family family) {
    int n = 203;
    ZMatrixRMaj a = family.sample(n, false, true, new Random(family.ordinal()));
    Outcome outcome = new Outcome(WORKERS, a, DType.F64, true, Layout.ROWS);
    assertAccurate(outcome, outcome.referenceValues(), family.name());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void findsTheKnownSpectrumWhenMergesTakeSeveralPanels(boolean hermitian) {
    int n = 515;
    ZMatrixRMaj a = Family.TOEPLITZ.sample(n, false, hermitian, new Random(1));
    Outcome outcome = new Outcome(WORKERS, a, DType.F64, hermitian, Layout.ROWS);
    double[] expected =
        IntStream.range(0, n)
            .mapToDouble(
                i ->
                    hermitian
                        ? 1 - 2 * Math.cos((i + 1) * Math.PI / (n + 1))
                        : 2 * Math.cos((i + 1) * Math.PI / (2 * n + 1)))
            .toArray();
    assertAccurate(outcome, expected, "Toeplitz");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void keepsTheValuesOfADiagonalMatrixExactly(boolean hermitian) {
    int n = 50;
    ZMatrixRMaj a = new ZMatrixRMaj(n, n);
    double[] expected = new double[n];
    for (int i = 0; i < n - 5; i++) {
      a.setReal(i * 7 % n, i * 7 % n, Math.pow(10, -6.5 * i));
      expected[hermitian ? n - 1 - i : i] = Math.pow(10, -6.5 * i);
    }
    Outcome outcome = new Outcome(WORKERS, a, DType.F64, hermitian, Layout.ROWS);
    assertThat(outcome.values).containsExactly(expected);
    assertThat(outcome.valuesAlone).containsExactly(expected);
  }

  @ParameterizedTest
  @CsvSource({"F64,false", "F64,true", "C128,false", "C128,true"})
  void givesTheSameBitsOnAnyNumberOfThreads(DType type, boolean hermitian) {
    ZMatrixRMaj a = Family.RANDOM.sample(300, type.isComplex(), hermitian, new Random(2));
    try (Workers one = new Workers(1);
        Workers three = new Workers(3)) {
      Outcome serial = new Outcome(one, a, type, hermitian, Layout.ROWS);
      Outcome parallel = new Outcome(three, a, type, hermitian, Layout.ROWS);
      assertThat(parallel.values).containsExactly(serial.values);
      assertThat(Arrays.mismatch(parallel.u.data, serial.u.data)).isEqualTo(-1);
      assertThat(Arrays.mismatch(parallel.v.data, serial.v.data)).isEqualTo(-1);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void stopsWhenInterruptedAndWorksAfterwards(boolean hermitian) {
    ZMatrixRMaj a = Family.RANDOM.sample(40, false, hermitian, new Random(3));
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> new Outcome(WORKERS, a, DType.F64, hermitian, Layout.ROWS))
          .isInstanceOf(OperationInterruptedException.class);
    } finally {
      assertThat(Thread.interrupted()).as("the flag stays set").isTrue();
    }
    check(Family.RANDOM, 40, DType.F64);
  }

  @Test
  void iterationsThatCannotConvergeStopAtTheirCaps() {
    double[] broken = {1, Double.NaN, 3};
    assertThat(QrIteration.eigenvalues(broken.clone(), new double[] {1, 1, 0})).isFalse();
    assertThat(
            new QrIteration(broken.clone(), new double[] {1, 1, 0}, null, null).tridiagonal(0, 3))
        .isFalse();
    assertThat(
            new QrIteration(broken.clone(), new double[] {1, 1, 0}, null, null)
                .bidiagonal(0, 3, false))
        .isFalse();
    Runner engine =
        new Runner(WORKERS, new JvmPrimitives(WORKERS), new Scratch(MemorySegment.NULL));
    assertThat(new SecularEquation(broken, new double[] {1, 1, 1}, 1, false).solve(engine))
        .isFalse();
  }

  private static void check(Family family, int n, DType type) {
    Random random = new Random(1000L * n + family.ordinal());
    for (boolean hermitian : new boolean[] {false, true}) {
      ZMatrixRMaj a = family.sample(n, type.isComplex(), hermitian, random);
      Outcome outcome = new Outcome(WORKERS, a, type, hermitian, Layout.values()[n % 3]);
      String name = (hermitian ? "eigh " : "svd ") + family + " " + type + " " + n;
      assertAccurate(outcome, outcome.referenceValues(), name);
      for (double[] values : new double[][] {outcome.values, outcome.valuesAlone}) {
        double[] ascending =
            IntStream.range(0, n).mapToDouble(i -> values[hermitian ? i : n - 1 - i]).toArray();
        assertThat(ascending).as(name).isSorted();
        if (!hermitian) {
          assertThat(ascending[0]).as(name).isNotNegative();
        }
      }
    }
  }

  private static void assertAccurate(Outcome outcome, double[] expected, String name) {
    assertThat(outcome.reconstructionError()).as("%s: reconstruction", name).isBetween(0.0, LIMIT);
    assertThat(outcome.orthogonalityError()).as("%s: orthogonality", name).isBetween(0.0, LIMIT);
    assertThat(outcome.valueError(outcome.values, expected))
        .as("%s: values", name)
        .isBetween(0.0, LIMIT);
    assertThat(outcome.valueError(outcome.valuesAlone, expected))
        .as("%s: values alone", name)
        .isBetween(0.0, LIMIT);
  }
}
