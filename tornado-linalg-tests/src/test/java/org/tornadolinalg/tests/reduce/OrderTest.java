package org.tornadolinalg.tests.reduce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tornadolinalg.DType.BOOL;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.DType.I32;
import static org.tornadolinalg.DType.I64;
import static org.tornadolinalg.Linalg.argsort;
import static org.tornadolinalg.Linalg.gather;
import static org.tornadolinalg.Linalg.indicesWhere;
import static org.tornadolinalg.Linalg.reverse;
import static org.tornadolinalg.Linalg.searchSorted;
import static org.tornadolinalg.Linalg.sort;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.DType;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.IndexException;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.Recording;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tests.support.Wrapper;

class OrderTest extends OnDevice {
  private static final double NAN = Double.NaN;

  /** Java's sort of objects is stable and puts NaN last; adding 0 makes the zeros equal. */
  private static long[] expectedOrder(double[] values) {
    return IntStream.range(0, values.length)
        .boxed()
        .sorted(Comparator.comparingDouble(i -> values[i] + 0.0))
        .mapToLong(i -> i)
        .toArray();
  }

  private static void checkSort(DeviceVector x) {
    double[] values = x.toDoubleArray();
    long[] order = expectedOrder(values);
    double[] sorted = Arrays.stream(order).mapToDouble(i -> values[(int) i]).toArray();
    assertThat(argsort(x).toLongArray()).as("%s", x).isEqualTo(order);
    assertThat(Arrays.mismatch(sort(x).toDoubleArray(), sorted)).as("%s", x).isEqualTo(-1);
  }

  @Test
  void sortsAreStableWithNanLastAtEveryLength() {
    double[] special = {NAN, -0.0, 0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};
    for (int length : Lines.boundaries()) {
      SplittableRandom random = new SplittableRandom(length);
      double[] values = new double[length];
      Arrays.setAll(
          values,
          _ -> random.nextInt(4) == 0 ? special[random.nextInt(5)] : random.nextInt(-99, 99));
      checkSort(DEVICE.vector(values));
    }
    DeviceVector ascending = DEVICE.vector(IntStream.range(0, 1000).asDoubleStream().toArray());
    checkSort(ascending);
    checkSort(reverse(ascending));
  }

  @Test
  @Tag("jvm")
  void everyRealTypeSorts() {
    for (DType dtype : List.of(F32, I32, I64, BOOL)) {
      checkSort(Host.random(dtype, 301, 1, 1).uploadVector(DEVICE, dtype));
    }
  }

  @Test
  @Tag("jvm")
  void longsAndViewsSort() {
    long[] close = {Long.MAX_VALUE, Long.MAX_VALUE - 1, Long.MIN_VALUE};
    assertThat(argsort(DEVICE.vector(close)).toLongArray()).containsExactly(2, 1, 0);
    for (Wrapper wrapper : Wrapper.ALL) {
      checkSort(wrapper.sample(DEVICE, F64, 40, 40, 2).matrix().row(17));
    }
  }

  @Test
  void searchSortedCountsWhatGoesBefore() {
    DeviceVector values = DEVICE.vector(new double[] {-10, -9, -0.5, 0, 3, 9, 10, NAN});
    for (int length : new int[] {0, 1, 2, 255, 256, 257}) {
      double[] sorted = Lines.integers(length, 1);
      Arrays.fill(sorted, 0, length / 100, NAN);
      Arrays.sort(sorted);
      long[] expected =
          Arrays.stream(values.toDoubleArray())
              .mapToLong(v -> Arrays.stream(sorted).filter(s -> Double.compare(s, v) < 0).count())
              .toArray();
      assertThat(searchSorted(DEVICE.vector(sorted), values).toLongArray()).isEqualTo(expected);
    }
  }

  @Test
  void reverseAndGatherPickEntries() {
    Host x = Host.random(C128, 3, 1, 1);
    DeviceVector onDevice = x.uploadVector(DEVICE, C128);
    Host.of(3, 1, (i, _) -> x.get(2 - i, 0)).assertMatches("reverse", reverse(onDevice), 0);
    int[] picks = {2, 2, 0, 1};
    Host.of(4, 1, (i, _) -> x.get(picks[i], 0).conj())
        .assertMatches("gather", gather(onDevice.conj(), DEVICE.vector(picks)), 0);
    assertThat(reverse(DEVICE.zeroVector(F64, 0)).length()).isZero();
    assertThat(gather(onDevice, DEVICE.zeroVector(I64, 0)).length()).isZero();
  }

  @Test
  void anIndexOutOfRangeIsNamed() {
    DeviceVector x = DEVICE.vector(new double[] {1, 2, 3});
    for (long bad : new long[] {-1, 3, 1L << 32, Long.MIN_VALUE}) {
      assertThatThrownBy(() -> gather(x, DEVICE.vector(new long[] {0, bad, 2})))
          .isInstanceOf(IndexException.class)
          .hasMessageContaining("index " + bad + ", at position 1");
    }
    assertThatThrownBy(() -> gather(DEVICE.zeroVector(F64, 0), DEVICE.vector(new long[] {0})))
        .isInstanceOf(IndexException.class);
    assertThatThrownBy(() -> gather(x, x)).isInstanceOf(InvalidArgumentException.class);
  }

  @Test
  void indicesWhereAMaskHolds() {
    for (int length : new int[] {0, 1, 257, 8193}) {
      for (double density : new double[] {0, 0.3, 1}) {
        SplittableRandom random = new SplittableRandom(length);
        boolean[] mask = new boolean[length];
        IntStream.range(0, length).forEach(i -> mask[i] = random.nextDouble() < density);
        long[] expected = IntStream.range(0, length).filter(i -> mask[i]).asLongStream().toArray();
        assertThat(indicesWhere(DEVICE.vector(mask)).toLongArray()).isEqualTo(expected);
      }
    }
  }

  @Test
  void complexNumbersHaveNoOrder() {
    DeviceVector z = DEVICE.zeroVector(C128, 2);
    List<Runnable> calls = List.of(() -> sort(z), () -> argsort(z), () -> searchSorted(z, z));
    for (Runnable call : calls) {
      assertThatThrownBy(call::run)
          .isInstanceOf(InvalidArgumentException.class)
          .hasMessageContaining("no order");
    }
  }

  @Test
  void aSearchRefusesAVectorThatIsOutOfOrder() {
    DeviceVector values = DEVICE.vector(new double[] {2});
    DeviceVector longer = DEVICE.arange(F64, 3000);
    DEVICE.allowingScalarAccess(() -> longer.set(2998, Double.NaN));
    assertThatThrownBy(() -> searchSorted(DEVICE.vector(new double[] {3, 1, 2}), values))
        .isInstanceOf(InvalidArgumentException.class)
        .hasMessageContaining("entry 1 belongs before entry 0");
    assertThatThrownBy(() -> searchSorted(longer, values)).hasMessageContaining("entry 2999");
  }

  @Test
  void aRecordedSearchMarksAVectorThatIsOutOfOrder() {
    DeviceVector values = DEVICE.vector(new double[] {2.5, 0, 9});
    DeviceVector sorted = DEVICE.vector(new double[] {1, 2, 3});
    try (Recording<DeviceVector> search = Recording.of(sorted, x -> searchSorted(x, values))) {
      assertThat(search.replay(reverse(sorted)).toLongArray()).containsExactly(-1, -1, -1);
      assertThat(search.replay(sorted).toLongArray()).containsExactly(2, 0, 3);
    }
  }
}
