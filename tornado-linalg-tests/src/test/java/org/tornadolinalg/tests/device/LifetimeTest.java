package org.tornadolinalg.tests.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.copy;
import static org.tornadolinalg.Linalg.kron;
import static org.tornadolinalg.Linalg.matmul;
import static org.tornadolinalg.Linalg.svd;

import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tornadolinalg.Adjoint;
import org.tornadolinalg.ClosedException;
import org.tornadolinalg.Complex;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceInfo;
import org.tornadolinalg.DeviceMismatchException;
import org.tornadolinalg.DeviceUnavailableException;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.IndexException;
import org.tornadolinalg.InexactConversionException;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.Range;
import org.tornadolinalg.ScalarAccessException;
import org.tornadolinalg.Scope;
import org.tornadolinalg.Svd;
import org.tornadolinalg.Transpose;
import org.tornadolinalg.tests.support.OnDevice;

/** Closing, scopes, the scalar guard, and which device an array belongs to. */
class LifetimeTest extends OnDevice {
  @Test
  void aViewFollowsItsParentAndNotTheOtherWay() {
    Dense a = DEVICE.fullMatrix(F64, 2, 2, 1);
    Transpose view = a.transpose();
    DeviceVector row = view.row(0);
    view.close();
    assertThat(row.isClosed()).isTrue();
    assertThat(a.toFlatDoubleArray()).containsOnly(1);
    Adjoint other = a.adjoint();
    a.close();
    a.close();
    assertThatThrownBy(() -> kron(other, other))
        .isInstanceOf(ClosedException.class)
        .hasMessageContaining("kron");
    assertThatThrownBy(a::toHost).isInstanceOf(ClosedException.class);
    assertThatThrownBy(a::transpose).isInstanceOf(ClosedException.class);
  }

  @Test
  void aScopeFreesAllButWhatItKeeps() {
    Dense outside = DEVICE.fullMatrix(F64, 4, 4, 1);
    Dense lost;
    DeviceVector kept;
    Svd factors;
    try (Scope outer = DEVICE.scope()) {
      try (Scope inner = DEVICE.scope()) {
        lost = matmul(outside, outside);
        kept = inner.keep(matmul(outside, lost).row(0));
        factors = inner.keep(svd(outside));
        inner.keep(outside);
      }
      assertThat(lost.isClosed()).isTrue();
      assertThat(kept.toDoubleArray()).containsOnly(16);
      outer.keep(factors);
    }
    assertThat(kept.isClosed()).isTrue();
    assertThat(outside.isClosed()).isFalse();
    assertThat(factors.singularValues().toDoubleArray()[0]).isCloseTo(4, within(1e-14));
  }

  @Test
  void aScopeLeavesOtherThreadsArraysAlone() throws Exception {
    DeviceVector theirs;
    try (Scope _ = DEVICE.scope();
        ExecutorService other = Executors.newSingleThreadExecutor()) {
      theirs = other.submit(() -> DEVICE.fullVector(F64, 2, 5)).get();
    }
    assertThat(theirs.toDoubleArray()).containsOnly(5);
    theirs.close();
  }

  @Test
  void singleElementsNeedPermissionWhichEndsWithItsBlock() {
    Dense a = DEVICE.zeroMatrix(C128, 2, 2);
    assertThatThrownBy(() -> a.set(0, 0, 1))
        .isInstanceOf(ScalarAccessException.class)
        .hasMessageContaining("allowingScalarAccess");
    DEVICE.allowingScalarAccess(
        () -> {
          a.adjoint().set(0, 1, Complex.of(1, 2));
          assertThat(a.getComplex(1, 0)).isEqualTo(Complex.of(1, -2));
          assertThatThrownBy(() -> a.getComplex(2, 0)).isInstanceOf(IndexException.class);
          assertThatThrownBy(() -> a.upper().set(1, 0, 1))
              .isInstanceOf(InvalidArgumentException.class);
        });
    assertThatThrownBy(() -> a.row(0).getComplex(0)).isInstanceOf(ScalarAccessException.class);
  }

  @Test
  void aLongThatNoDoubleEqualsIsReadExactlyOrRefused() {
    for (long odd : List.of((1L << 53) + 1, -(1L << 53) - 1, Long.MAX_VALUE)) {
      DeviceVector x = DEVICE.vector(new long[] {odd, Long.MIN_VALUE});
      DeviceVector first = x.slice(Range.of(0, 1));
      List<Runnable> reads =
          List.of(
              () -> x.get(0),
              () -> x.asRow().get(0, 0),
              () -> x.getComplex(0),
              () -> first.asScalar().doubleValue(),
              () -> x.toHost().getDouble(0),
              x::toDoubleArray,
              x::toComplexArray);
      DEVICE.allowingScalarAccess(
          () -> {
            for (Runnable read : reads) {
              assertThatThrownBy(read::run)
                  .isInstanceOf(InexactConversionException.class)
                  .hasMessageContaining(Long.toString(odd));
            }
            assertThat(x.getLong(0)).isEqualTo(odd);
            assertThat(x.asDiagonal().getLong(0, 0)).isEqualTo(odd);
            assertThat(x.get(1)).isEqualTo(-0x1p63);
            assertThatThrownBy(() -> DEVICE.fullVector(F64, 1, 0.5).getLong(0))
                .isInstanceOf(InexactConversionException.class);
          });
      assertThat(first.toFloatArray()).containsExactly((float) odd);
    }
  }

  @Test
  void devicesOpenSideBySideAndKeepTheirArraysApart() {
    DeviceVector mine = DEVICE.fullVector(F64, 3, 1);
    for (int n = 0; n < 10; n++) {
      Device second = Device.open(DEVICE.name());
      DeviceVector theirs = second.fullVector(F64, 3, n);
      assertThatThrownBy(() -> copy(mine, theirs)).isInstanceOf(DeviceMismatchException.class);
      assertThat(theirs.toDoubleArray()).containsOnly(n);
      second.close();
      second.close();
      assertThatThrownBy(theirs::toDoubleArray).isInstanceOf(ClosedException.class);
      theirs.close();
    }
    assertThat(mine.plus(mine).toDoubleArray()).containsOnly(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"cuda", "", "jvm:1", "tornado:9:9"})
  void anUnknownDeviceIsRefused(String name) {
    assertThatThrownBy(() -> Device.open(name))
        .isInstanceOf(DeviceUnavailableException.class)
        .hasMessageMatching("(?s).*(unknown device|TornadoVM).*");
  }

  @Test
  void theDefaultDeviceSaysWhyItWasChosen() {
    assertThat(DEVICE.reason()).contains("TORNADO_LINALG_DEVICE");
    assertThat(Device.available())
        .extracting(DeviceInfo::name)
        .startsWith("jvm")
        .contains(DEVICE.name());
  }
}
