package org.tornadolinalg.tests.copy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tornadolinalg.DType.BOOL;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.C64;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.DType.I32;
import static org.tornadolinalg.DType.I64;
import static org.tornadolinalg.Linalg.convert;
import static org.tornadolinalg.Linalg.copy;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.InexactConversionException;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.Range;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.Trace;
import org.tornadolinalg.Triangle;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tests.support.Wrapper;

/** copy and convert, between every pair of forms and types. */
class CopyTest extends OnDevice {
  private static final List<DType> TYPES = List.of(DType.values());
  private static final List<Wrapper> WRITABLE =
      Wrapper.ALL.stream().filter(w -> w != Wrapper.WINDOW && w != Wrapper.KRONECKER).toList();

  @Test
  void everyFormIntoEveryFormThatHoldsIt() {
    for (Pair<Wrapper, Wrapper> pair : cross(Wrapper.ALL, WRITABLE)) {
      Wrapper.Sample source =
          pair.first().sample(DEVICE, C64, 6, pair.second().isSquare() ? 6 : 4, 1);
      Host dense = source.dense();
      Wrapper.Sample target = pair.second().sample(DEVICE, C128, dense.rows(), dense.cols(), 2);
      if (dense.errorOf(pair.second().wrap(DEVICE, C128, dense).dense()) == 0) {
        assertThat(dense.errorOf(Host.of(copy(source.matrix(), target.matrix()))))
            .as("%s", pair)
            .isLessThanOrEqualTo(pair.first() == Wrapper.KRONECKER ? 4 * C64.epsilon() : 0);
      } else {
        assertThatThrownBy(() -> copy(source.matrix(), target.matrix()))
            .as("%s", pair)
            .isInstanceOf(InexactConversionException.class)
            .hasMessageContaining("dense destination");
        target.dense().assertMatches("the refused target of " + pair, target.matrix(), 0);
      }
    }
  }

  @Test
  void aDenseMatrixThatHappensToFitEntersAStructuredOne() {
    for (Wrapper wrapper :
        ON_TORNADO ? List.of(Wrapper.DIAGONAL, Wrapper.HERMITIAN_LOWER) : WRITABLE) {
      Host values = wrapper.sample(DEVICE, C128, 5, 5, 3).dense();
      values.assertMatches(
          "into " + wrapper,
          copy(values.upload(DEVICE, C128), wrapper.sample(DEVICE, C128, 5, 5, 4).matrix()),
          0);
    }
  }

  @Test
  void everyTypeIntoEveryType() {
    for (Pair<DType, DType> pair : cross(TYPES, TYPES)) {
      for (int n : new int[] {0, 1, 257, 1025}) {
        Host bits = Host.random(BOOL, n, 1, n);
        DeviceVector source = bits.uploadVector(DEVICE, pair.first());
        Diagonal converted = convert(source.asDiagonal(), pair.second());
        assertThat(converted.dtype()).isEqualTo(pair.second());
        bits.assertMatches("convert " + pair, converted.diagonal(), 0);
        bits.assertMatches("copy " + pair, copy(source, DEVICE.fullVector(pair.second(), n, 1)), 0);
      }
    }
  }

  @Test
  void aDiagonalTakesOneLaunchOverItsEntries() {
    for (Pair<DType, DType> pair :
        List.of(new Pair<>(F64, F64), new Pair<>(F64, F32), new Pair<>(I32, C128))) {
      Diagonal source = DEVICE.fullVector(pair.first(), 4097, 3).asDiagonal();
      Diagonal target = DEVICE.identity(pair.second(), 4097);
      Trace trace = DEVICE.trace(() -> copy(source, target));
      assertThat(trace.launches()).hasSize(1);
      assertThat(trace.workItems()).isEqualTo(4097);
      assertThat(trace.allocatedBytes() + trace.bytesToHost()).isZero();
    }
    Diagonal reals = DEVICE.identity(F64, 4097);
    assertThat(DEVICE.trace(() -> convert(reals, I32)).launches()).hasSize(1);
  }

  @Test
  void nothingIsLostAndNothingHalfWritten() {
    DeviceVector target = DEVICE.fullVector(I32, 3, 7);
    for (double bad :
        new double[] {0.5, 0x1p31, -0x1p31 - 1, Double.NaN, Double.POSITIVE_INFINITY}) {
      assertThatThrownBy(() -> copy(DEVICE.vector(new double[] {1, bad, bad}), target))
          .isInstanceOf(InexactConversionException.class)
          .hasMessageContaining("entry 1, " + bad);
    }
    assertThat(target.toIntArray()).containsOnly(7);
    assertThatThrownBy(() -> convert(DEVICE.vector(new long[] {1L << 31}), I32))
        .isInstanceOf(InexactConversionException.class);
    assertThatThrownBy(() -> convert(DEVICE.vector(new float[] {0x1p31f}), I32))
        .isInstanceOf(InexactConversionException.class);
    assertThatThrownBy(() -> convert(DEVICE.vector(new int[] {2}), BOOL))
        .isInstanceOf(InexactConversionException.class);
    assertThatThrownBy(() -> convert(DEVICE.scalar(C64, Complex.of(1, 1e-30)), F64))
        .isInstanceOf(InexactConversionException.class);
    assertThat(convert(DEVICE.vector(new double[] {-0x1p63, 0x1p63 - 1024}), I64).toLongArray())
        .containsExactly(Long.MIN_VALUE, Long.MAX_VALUE - 1023);
  }

  @Test
  void aWrongShapeIsRefusedOnTheHost() {
    Diagonal three = DEVICE.identity(F64, 3);
    Diagonal four = DEVICE.identity(F64, 4);
    Trace trace =
        DEVICE.trace(
            () ->
                assertThatThrownBy(() -> copy(three, four))
                    .isInstanceOf(ShapeException.class)
                    .hasMessageContainingAll("copy", "3×3", "4×4"));
    assertThat(trace.launches()).isEmpty();
  }

  @Test
  void wrappersNestAndKeepTheirClasses() {
    Dense a = DEVICE.randomMatrix(C128, 3, 3, 1);
    Host host = Host.of(a);
    Diagonal conjugated = a.diagonal().asDiagonal().adjoint();
    Host.of(3, 1, (i, _) -> host.get(i, i).conj())
        .asDiagonal()
        .assertMatches("adjoint of a Diagonal", conjugated, 0);
    host.adjoint().transpose().assertMatches("conjugate", a.transpose().adjoint(), 0);
    host.assertMatches("round trip", a.adjoint().transpose().adjoint().transpose(), 0);
    assertThat(a.upper().adjoint().triangle()).isEqualTo(Triangle.LOWER);
    Host.of(3, 3, (i, j) -> i > j ? host.get(j, i).conj() : i == j ? Host.ONE : Host.ZERO)
        .assertMatches("a Hermitian's other half", a.hermitian().unitLower(), 0);
    assertThatThrownBy(() -> a.upper().lower()).isInstanceOf(InvalidArgumentException.class);
  }

  @Test
  void transfersOfEverySizeKeepEveryBit() {
    for (int n : new int[] {0, 1, 127, 129, 16_385, 70_000, 600_001}) {
      long[] values = new SplittableRandom(n).longs(n).toArray();
      assertThat(Arrays.mismatch(DEVICE.vector(values).toLongArray(), values))
          .as("%d longs", n)
          .isEqualTo(-1);
    }
    boolean[] flags = {true, false, true, true, false, false, true, false, true, true, true};
    assertThat(DEVICE.vector(flags).slice(Range.of(3, 10)).toBooleanArray())
        .isEqualTo(Arrays.copyOfRange(flags, 3, 10));
    assertThatThrownBy(() -> DEVICE.matrix(new int[][] {{1, 2}, {3}}))
        .isInstanceOf(ShapeException.class)
        .hasMessageContaining("row 1");
    assertThatThrownBy(() -> DEVICE.zeroVector(C64, 1).toDoubleArray())
        .isInstanceOf(InexactConversionException.class);
    assertThatThrownBy(() -> DEVICE.fullVector(F64, 1, 0.5).toIntArray())
        .isInstanceOf(InexactConversionException.class);
  }

  @Test
  void aLongIsNotRoundedThroughADouble() {
    long odd = (1L << 53) + 1;
    Dense a = DEVICE.fullMatrix(I64, 1, 3, odd);
    DEVICE.allowingScalarAccess(
        () -> {
          a.set(0, 1, -odd);
          a.row(0).set(2, odd + 2);
        });
    assertThat(a.toFlatLongArray()).containsExactly(odd, -odd, odd + 2);
    assertThat(DEVICE.fullVector(I64, 1, odd).asScalar().plus(DEVICE.scalar(I64, odd)).longValue())
        .isEqualTo(2 * odd);
    assertThatThrownBy(() -> DEVICE.scalar(I32, odd))
        .isInstanceOf(InexactConversionException.class);
    assertThatThrownBy(() -> DEVICE.arange(F64, -3)).isInstanceOf(ShapeException.class);
    assertThatThrownBy(() -> DEVICE.identity(F64, 1).plus(DEVICE.identity(F64, 3)))
        .isInstanceOf(ShapeException.class);
  }

  /** SplittableRandom is SplitMix64 too, and a seed of 0 is mixed to 0. */
  @Test
  void randomArraysAreSplitMixOnEveryDevice() {
    double[] expected = new SplittableRandom(0).doubles(514).toArray();
    Host.of(257, 1, (i, _) -> Complex.of(expected[2 * i], expected[2 * i + 1]))
        .assertMatches("random", DEVICE.randomVector(C128, 257, 0), 0);
    try (Device jvm = Device.open("jvm")) {
      for (DType dtype : TYPES) {
        Host.of(jvm.randomMatrix(dtype, 33, 9, -5))
            .assertMatches("random " + dtype, DEVICE.randomMatrix(dtype, 33, 9, -5), 0);
      }
    }
    assertThat(DEVICE.randomVector(I32, 2000, 1).toIntArray())
        .contains(0, 99)
        .doesNotContain(-1, 100)
        .isNotEqualTo(DEVICE.randomVector(I32, 2000, 2).toIntArray());
  }
}
