package org.tornadolinalg.tests.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.cholesky;
import static org.tornadolinalg.Linalg.convert;
import static org.tornadolinalg.Linalg.expm;
import static org.tornadolinalg.Linalg.inv;
import static org.tornadolinalg.Linalg.kron;
import static org.tornadolinalg.Linalg.lu;
import static org.tornadolinalg.Linalg.matrixPower;
import static org.tornadolinalg.Linalg.pinv;
import static org.tornadolinalg.Linalg.plus;
import static org.tornadolinalg.Linalg.qr;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceMismatchException;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.Kronecker;
import org.tornadolinalg.LinalgException;
import org.tornadolinalg.Range;
import org.tornadolinalg.Scope;
import org.tornadolinalg.Triangular;
import org.tornadolinalg.tests.support.OnDevice;

/** A result owns its memory, whatever its class, and a view owns none. */
@Tag("once")
class OwnershipTest extends OnDevice {
  @Test
  void closingAStructuredResultFreesIt() {
    try (Device device = Device.open("jvm");
        Scope _ = device.scope()) {
      Dense a = device.randomMatrix(F64, 40, 40, 1);
      Diagonal d = a.diagonal().asDiagonal();
      List<Supplier<DeviceMatrix>> calls =
          List.of(
              () -> device.identity(F64, 40),
              () -> pinv(d),
              () -> kron(d, d),
              () -> inv(a.upper()),
              () -> expm(a.lower()),
              () -> convert(a.hermitian(), C128),
              () -> inv(Kronecker.of(a, d)));
      for (Supplier<DeviceMatrix> call : calls) {
        call.get().close(); // The first call may allocate status words, which stay.
        long before = device.memory().liveBytes();
        DeviceMatrix result = call.get();
        result.transpose().close();
        assertThat(device.memory().liveBytes()).as("%s", result).isGreaterThan(before);
        result.close();
        assertThat(device.memory().liveBytes()).as("%s", result).isEqualTo(before);
      }
    }
  }

  @Test
  void theUnreadHalfOfAResultShowsNoOldContents() {
    Dense a = plus(DEVICE.randomMatrix(F64, 40, 40, 1), DEVICE.identity(F64, 40).times(80));
    List<Supplier<DeviceMatrix>> calls =
        List.of(
            () -> inv(a.upper()),
            () -> inv(a.unitLower()),
            () -> expm(a.times(0.01).lower()),
            () -> matrixPower(a.upper(), 0),
            () -> matrixPower(a.upper(), 1),
            () -> matrixPower(a.lower(), 3),
            () -> convert(a.upper(), F64),
            () -> cholesky(a.hermitian()).lower(),
            () -> lu(a).upper(),
            () -> qr(a).r());
    for (Supplier<DeviceMatrix> call : calls) {
      try (Scope _ = DEVICE.scope()) {
        DEVICE.fullMatrix(F64, 200, 200, Double.NaN).close();
        Stream.generate(() -> DEVICE.fullMatrix(F64, 40, 40, Double.NaN))
            .limit(20)
            .toList()
            .forEach(Dense::close);
        assertThat(((Triangular) call.get()).unwrap().toFlatDoubleArray())
            .doesNotContain(Double.NaN);
      }
    }
  }

  @Test
  void viewsKeptAloneTakeOverTheMemory() {
    try (Device device = Device.open("jvm")) {
      List<Function<DeviceVector, DeviceArray>> views =
          List.of(
              DeviceVector::asDiagonal,
              x -> x.reshape(4, 4).upper(),
              x -> Kronecker.of(x.asRow(), x.times(2).asDiagonal(), x.asColumn()));
      for (Function<DeviceVector, DeviceArray> view : views) {
        DeviceArray first;
        DeviceArray second;
        try (Scope outer = device.scope()) {
          DeviceVector x;
          try (Scope inner = device.scope()) {
            x = inner.keep(device.arange(F64, 16));
          }
          first = outer.keep(view.apply(x));
          second = outer.keep(x.slice(Range.of(3, 4)));
        }
        first.close();
        assertThat(second.toFlatDoubleArray()).containsExactly(3);
        second.close();
        assertThat(device.memory().liveBytes()).as("%s", first).isZero();
      }
    }
  }

  @Test
  void aKeptViewLeavesAKeptOrOuterArrayAlone() {
    DeviceVector outer = DEVICE.arange(F64, 2);
    DeviceVector inner;
    DeviceMatrix view;
    try (Scope scope = DEVICE.scope()) {
      inner = DEVICE.arange(F64, 2);
      view = scope.keep(Kronecker.of(inner.asDiagonal(), outer.asDiagonal()));
      scope.keep(inner);
    }
    view.close();
    assertThat(inner.plus(outer).toDoubleArray()).containsExactly(0, 2);
  }

  @Test
  void closingAViewClosesOnlyThoseMadeFromIt() {
    DeviceVector upper = DEVICE.arange(F64, 4).slice(Range.all());
    DeviceVector middle = upper.slice(Range.all());
    DeviceMatrix lower = Kronecker.of(upper.asRow(), middle.asRow()).transpose();
    assertThat(lower.isClosed()).isFalse();
    middle.close();
    assertThat(lower.isClosed()).isTrue();
    assertThat(upper.asRow().isClosed()).isFalse();
  }

  /** So many would take an hour if each looked at all before it. */
  @Test
  void viewsNestToAnyDepth() {
    DeviceVector whole = DEVICE.arange(F64, 500_001);
    DeviceVector rest = whole;
    while (rest.length() > 1) {
      rest = rest.slice(Range.of(1, rest.length()));
    }
    assertThat(rest.toDoubleArray()).containsExactly(500_000);
    whole.close();
    assertThat(rest.isClosed()).isTrue();
  }

  @Test
  void aDownloadPastTheHeapIsRefused() {
    assumeTrue(Runtime.getRuntime().maxMemory() < 15_000_000_000L, "the heap would hold it");
    Diagonal huge = DEVICE.identity(F64, 46_000);
    for (Runnable download : List.<Runnable>of(huge::toHost, huge::toDoubleArray)) {
      assertThatThrownBy(download::run)
          .isInstanceOf(LinalgException.class)
          .hasMessageContaining("-Xmx");
    }
  }

  @Test
  void aKeptFactorOfAProductOutlivesItsScope() {
    DeviceMatrix factor;
    try (Scope scope = DEVICE.scope()) {
      Dense two = DEVICE.fullMatrix(F64, 1, 1, 2);
      factor = scope.keep(((Kronecker) inv(Kronecker.of(two, two))).factors().getFirst());
    }
    assertThat(factor.toFlatDoubleArray()).containsExactly(0.5);
  }

  @Test
  void aScopeRefusesToKeepAnotherDevicesArray() {
    try (Device other = Device.open("jvm");
        Scope scope = DEVICE.scope()) {
      assertThatThrownBy(() -> scope.keep(other.zeroVector(F64, 1)))
          .isInstanceOf(DeviceMismatchException.class);
    }
  }
}
