package org.tornadolinalg.tests.reduce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.DType.I32;
import static org.tornadolinalg.DType.I64;
import static org.tornadolinalg.Linalg.argsort;
import static org.tornadolinalg.Linalg.convert;
import static org.tornadolinalg.Linalg.cumsum;
import static org.tornadolinalg.Linalg.dot;
import static org.tornadolinalg.Linalg.max;
import static org.tornadolinalg.Linalg.min;
import static org.tornadolinalg.Linalg.norm;
import static org.tornadolinalg.Linalg.sort;
import static org.tornadolinalg.Linalg.sum;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Axis;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;

/** Sorts, scans and reductions of vectors that several threads share. */
class LongStreamsTest extends OnDevice {
  private static final int LENGTH = 140_003;

  private final Random random = new Random(17);

  @Test
  void sortIsStableForAnySpreadOfValues() {
    double[] odd = {-0.0, 0, Double.NaN, -1, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY};
    assertSorts(F64, random::nextGaussian);
    assertSorts(F64, () -> random.nextInt(9999) == 0 ? -1e300 : 1 + random.nextInt(999) * 1e-15);
    for (DType dtype : List.of(F32, F64)) {
      assertSorts(dtype, () -> random.nextBoolean() ? odd[random.nextInt(6)] : random.nextFloat());
    }
    assertSorts(I32, random::nextInt);
    assertSorts(I64, () -> (double) (random.nextLong() >> 1 & -2048) * 2);
  }

  private static void assertSorts(DType dtype, DoubleSupplier values) {
    double[] x = DoubleStream.generate(values).limit(LENGTH).toArray();
    double[] order =
        IntStream.range(0, LENGTH)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> x[i] + 0.0))
            .mapToDouble(i -> i)
            .toArray();
    DeviceVector v = convert(DEVICE.vector(x), dtype);
    double[] sorted = Arrays.stream(order).map(i -> x[(int) i]).toArray();
    assertThat(Arrays.mismatch(convert(sort(v), F64).toDoubleArray(), sorted)).isEqualTo(-1);
    assertThat(Arrays.mismatch(convert(argsort(v), F64).toDoubleArray(), order)).isEqualTo(-1);
  }

  @Test
  void runningSumsOfWeightsNeverFallAndDoNotDrift() {
    double[] x =
        DoubleStream.generate(() -> random.nextBoolean() ? 0 : 0.1).limit(LENGTH).toArray();
    double[] sums = cumsum(DEVICE.vector(x)).toDoubleArray();
    assertThat(sums).isSorted();
    long tenths = Arrays.stream(x).filter(weight -> weight > 0).count();
    assertThat(sums[LENGTH - 1]).isCloseTo(tenths * 0.1, withinPercentage(1e-13));
  }

  @Test
  void runningSumsKeepTheirPartsApart() {
    Host x = Host.of(LENGTH, 1, (i, _) -> Complex.of(1, i % 2 * -3));
    Host sums = Host.of(LENGTH, 1, (i, _) -> Complex.of(i + 1, Math.ceilDiv(i, 2) * -3));
    for (DType dtype : List.of(DType.C64, C128)) {
      sums.assertMatches(dtype.name(), cumsum(x.uploadVector(DEVICE, dtype)), 0);
    }
  }

  @Test
  void runningSumsComeBackFromAnOverflow() {
    double[] x = new double[LENGTH];
    x[0] = 1e-320;
    x[9] = x[20_000] = 1e308;
    x[90_000] = -1e308;
    double[] sums = cumsum(DEVICE.vector(x)).toDoubleArray();
    assertThat(new double[] {sums[8], sums[19_999], sums[20_000], sums[LENGTH - 1]})
        .containsExactly(1e-320, 1e308, Double.POSITIVE_INFINITY, 1e308);
  }

  @Test
  void complexDotProductsHeedEitherConjugation() {
    Host x = Host.random(C128, 1, LENGTH, 1);
    Host y = Host.random(C128, 1, LENGTH, 2);
    Dense a = x.upload(DEVICE, C128);
    Dense b = y.upload(DEVICE, C128);
    y.times(x.adjoint()).assertMatches("xᴴy", dot(a.row(0), b.row(0)), 1000);
    y.times(x.transpose()).assertMatches("xᵀy", dot(a.adjoint().column(0), b.row(0)), 1000);
    x.times(y.transpose())
        .adjoint()
        .assertMatches("xᴴȳ", dot(a.row(0), b.adjoint().column(0)), 1000);
  }

  @Test
  void normsAndExtremesFindEntriesAnywhere() {
    for (int at : new int[] {0, 65_536, LENGTH - 1}) {
      for (double size : new double[] {0x1p-1000, 1, 0x1p1000}) {
        double[] x = new double[LENGTH];
        x[at] = -3 * size;
        x[777] = 4 * size;
        DeviceVector v = DEVICE.vector(x);
        assertThat(List.of(norm(v).doubleValue(), min(v).doubleValue(), max(v).doubleValue()))
            .containsExactly(5 * size, -3 * size, 4 * size);
      }
    }
  }

  @Test
  void columnSumsOverflowOnlyIfTheirAnswersDo() {
    double[][] a = new double[259][131];
    for (double[] row : a) {
      Arrays.setAll(row, j -> j);
    }
    a[0][0] = a[1][0] = 1e308;
    a[258][0] = -1e308;
    double[] expected =
        IntStream.range(0, 131).mapToDouble(j -> j == 0 ? 1e308 : 259 * j).toArray();
    assertThat(sum(DEVICE.matrix(a), Axis.DOWN).toDoubleArray()).containsExactly(expected);
  }
}
