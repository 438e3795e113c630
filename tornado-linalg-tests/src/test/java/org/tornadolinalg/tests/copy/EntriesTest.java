package org.tornadolinalg.tests.copy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.C64;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Hermitian;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.IndexException;
import org.tornadolinalg.InexactConversionException;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.LinalgException;
import org.tornadolinalg.Range;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.Triangle;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tests.support.Wrapper;
import org.tornadolinalg.tests.support.Wrapper.Sample;

/** Single entries, halves and host memory, and the refusals that keep each within its bounds. */
@Tag("once")
class EntriesTest extends OnDevice {
  private static final Complex Z = Complex.of(7, -2);

  @ParameterizedTest
  @EnumSource(
      names = {"WINDOW", "KRONECKER"},
      mode = EnumSource.Mode.EXCLUDE)
  void onlyStoredEntriesCanBeSet(Wrapper wrapper) {
    for (int k = 0; k < 9; k++) {
      int row = k / 3;
      int col = k % 3;
      Host values = Host.random(C128, 3, 3, 1);
      DeviceMatrix a = wrapper.wrap(DEVICE, C128, values).matrix();
      Complex value = row == col && a instanceof Hermitian ? Complex.of(7, 0) : Z;
      Runnable set = () -> DEVICE.allowingScalarAccess(() -> a.set(row, col, value));
      if (wrapper.stores(row, col)) {
        set.run();
      } else {
        assertRefused(set::run, InvalidArgumentException.class, "does not store");
      }
      Host changed = Host.of(3, 3, (i, j) -> i == row && j == col ? value : values.get(i, j));
      wrapper.wrap(DEVICE, C128, changed).dense().assertMatches(row + ", " + col, a, 0);
    }
  }

  @Test
  void theDiagonalOfAHermitianMatrixStaysReal() {
    Hermitian h = DEVICE.zeroMatrix(C128, 2, 2).hermitian();
    DEVICE.allowingScalarAccess(
        () -> assertRefused(() -> h.set(1, 1, Z), InexactConversionException.class, "is real"));
  }

  @Test
  void aVectorsEntriesFollowItsStrideAndConjugation() {
    DeviceVector whole = DEVICE.zeroVector(C128, 5);
    DeviceVector view = whole.slice(Range.of(4, -1, -2)).conj();
    DEVICE.allowingScalarAccess(
        () -> {
          view.set(0, Z);
          view.set(1, 0.5);
          assertThat(view.getComplex(0)).isEqualTo(Z);
          assertThat(whole.getComplex(4)).isEqualTo(Z.conj());
          assertThat(whole.getComplex(2).real()).isEqualTo(0.5);
          assertThat(DEVICE.arange(F32, 5).get(3)).isEqualTo(3);
        });
  }

  @Test
  void indicesOutsideAViewAreRefusedThoughItsParentHasThem() {
    Dense view = DEVICE.zeroMatrix(F64, 9, 9).block(3, 3, 2, 3);
    DeviceVector row = view.row(0);
    List<ThrowingCallable> calls =
        List.of(
            () -> view.get(-1, 0),
            () -> view.get(0, -1),
            () -> view.set(2, 0, 1.0),
            () -> view.set(0, 3, 1.0),
            () -> row.get(3),
            () -> row.set(-1, 1.0),
            () -> view.block(-1, 0, 1, 1),
            () -> view.block(0, -1, 1, 1),
            () -> view.block(0, 0, -1, 1),
            () -> view.block(0, 0, 1, -1),
            () -> view.block(1, 0, 2, 1),
            () -> view.block(0, 1, 1, Integer.MAX_VALUE),
            () -> row.slice(Range.of(-1, 2)),
            () -> row.slice(Range.of(3, 0, -1)),
            () -> row.slice(Range.of(4, 4)),
            () -> row.slice(Range.of(-2, -2)));
    DEVICE.allowingScalarAccess(
        () -> calls.forEach(call -> assertRefused(call, IndexException.class, "outside")));
    assertRefused(() -> Range.of(0, 3, 0), InvalidArgumentException.class, "step of 0");
    assertRefused(() -> Range.of(3, 0), InvalidArgumentException.class, "from 3 to 0");
    assertRefused(row::asScalar, ShapeException.class, "exactly one");
    assertRefused(() -> view.reshape(-2, -3), ShapeException.class, "reshape");
  }

  /** The half that is not stored holds NaN, so a view that read it would show. */
  @ParameterizedTest
  @EnumSource(
      names = {
        "DIAGONAL",
        "UPPER",
        "LOWER",
        "UNIT_UPPER",
        "UNIT_LOWER",
        "HERMITIAN_UPPER",
        "HERMITIAN_LOWER"
      })
  void aHalfOfAStructuredMatrixIsThatOfItsDenseCopyOrRefused(Wrapper wrapper) {
    Map<Wrapper, UnaryOperator<DeviceMatrix>> halves =
        Map.of(
            Wrapper.UPPER, DeviceMatrix::upper,
            Wrapper.LOWER, DeviceMatrix::lower,
            Wrapper.UNIT_UPPER, DeviceMatrix::unitUpper,
            Wrapper.UNIT_LOWER, DeviceMatrix::unitLower,
            Wrapper.HERMITIAN_UPPER, DeviceMatrix::hermitian,
            Wrapper.HERMITIAN_LOWER, a -> a.hermitian(Triangle.LOWER));
    for (DType dtype : List.of(F64, C128)) {
      Sample a = wrapper.sample(DEVICE, dtype, 3, 3, 1);
      halves.forEach(
          (half, view) -> {
            try {
              DeviceMatrix actual = view.apply(a.matrix());
              half.wrap(DEVICE, dtype, a.dense()).dense().assertMatches(half.name(), actual, 0);
            } catch (InvalidArgumentException e) {
              assertThat(half).isNotEqualTo(wrapper);
              assertThat(e).hasMessageContaining("toDense()");
            }
          });
    }
  }

  @Test
  void copyToFillsASegmentOfTheRightSizeRowByRow() {
    DeviceMatrix a = DEVICE.matrix(2, 3, new float[] {1, 2, 3, 4, 5, 6}).transpose();
    float[] target = new float[6];
    a.copyTo(MemorySegment.ofArray(target));
    assertThat(target).containsExactly(1, 4, 2, 5, 3, 6);
    assertRefused(
        () -> a.copyTo(MemorySegment.ofArray(new float[7])), ShapeException.class, "24 bytes");
    assertRefused(
        () -> a.copyTo(MemorySegment.ofArray(target).asReadOnly()),
        InvalidArgumentException.class,
        "read-only");
  }

  @Test
  void rowsOfEveryJavaTypeComeBackAsTheyWent() {
    boolean[][] truths = {{true, false, false}, {false, true, true}};
    int[][] ints = {{1, 2, 3}, {4, 5, Integer.MIN_VALUE}};
    Complex[][] numbers = {{Z, Host.ONE}, {Z.conj(), Host.ZERO}, {Host.ONE, Z}};
    assertThat(DEVICE.matrix(truths).toBooleanArray()).isEqualTo(truths);
    assertThat(DEVICE.matrix(ints).toIntArray()).isEqualTo(ints);
    assertThat(DEVICE.matrix(numbers).toComplexArray()).isEqualTo(numbers);
    assertThat(DEVICE.matrix(new double[0][]).shape()).containsExactly(0, 0);
    assertRefused(DEVICE.matrix(numbers)::toIntArray, InexactConversionException.class, "");
  }

  @Test
  void hostArraysRefuseWhatWouldLoseOrInventAValue() {
    HostArray complex = HostArray.zeros(C64, 2, 3);
    assertRefused(() -> complex.getDouble(0), InexactConversionException.class, "getComplex");
    assertRefused(() -> complex.getLong(0), InexactConversionException.class, "getComplex");
    assertRefused(() -> complex.getComplex(6), IndexException.class, "index 6");
    assertRefused(() -> complex.getComplex(-1), IndexException.class, "index -1");
    assertRefused(() -> HostArray.zeros(F64, 2, 2, 2, 2), ShapeException.class, "three dimensions");
    assertRefused(() -> DEVICE.vector(complex), ShapeException.class, "not a vector");
  }

  private static void assertRefused(
      ThrowingCallable call, Class<? extends LinalgException> kind, String cause) {
    assertThatThrownBy(call).isInstanceOf(kind).hasMessageContaining(cause);
  }
}
