package org.tornadolinalg.tests.map;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.DType.I32;
import static org.tornadolinalg.Linalg.copy;
import static org.tornadolinalg.Linalg.fillInto;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Complex;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.IndexException;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.Range;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.Trace;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tests.support.Wrapper;
import org.tornadolinalg.tests.support.Wrapper.Sample;

class ViewTest extends OnDevice {
  private static final List<Wrapper> WRAPPERS =
      ON_TORNADO
          ? List.of(Wrapper.ADJOINT, Wrapper.DIAGONAL, Wrapper.HERMITIAN_LOWER)
          : Wrapper.ALL;

  private static List<DeviceArray> viewsOf(DeviceMatrix a) {
    DeviceMatrix sliced = a.slice(Range.of(5, -1, -2), Range.of(0, 4, 3));
    return List.of(
        a.row(2),
        a.column(3),
        a.diagonal(),
        a.block(1, 2, 4, 2),
        sliced,
        sliced.adjoint().row(1).slice(Range.of(2, 0, -1)),
        a.block(6, 0, 0, 4));
  }

  @Test
  void viewsOfEveryWrapperSeeItsDenseCopyAndCostNothing() {
    for (Wrapper wrapper : WRAPPERS) {
      Sample sample = wrapper.sample(DEVICE, C128, 6, 4, 1);
      Host a = sample.dense();
      List<Host> expected =
          List.of(
              Host.of(a.cols(), 1, (j, _) -> a.get(2, j)),
              Host.of(6, 1, (i, _) -> a.get(i, 3)),
              Host.of(a.cols(), 1, (i, _) -> a.get(i, i)),
              Host.of(4, 2, (i, j) -> a.get(1 + i, 2 + j)),
              Host.of(3, 2, (i, j) -> a.get(5 - 2 * i, 3 * j)),
              Host.of(2, 1, (i, _) -> a.get(1 + 2 * i, 3).conj()),
              Host.of(0, 4, (_, _) -> Host.ZERO));
      List<DeviceArray> views = new ArrayList<>();
      Trace trace = DEVICE.trace(() -> views.addAll(viewsOf(sample.matrix())));
      assertThat(trace.launches()).isEmpty();
      assertThat(trace.allocatedBytes() + trace.bytesToHost() + trace.bytesToDevice()).isZero();
      for (int n = 0; n < views.size(); n++) {
        expected.get(n).assertMatches(wrapper + " view " + n, views.get(n), 2);
      }
    }
  }

  @Test
  void writesThroughViewsReachTheirEntriesAlone() {
    Dense a = DEVICE.zeroMatrix(F64, 3, 4);
    copy(DEVICE.vector(new double[] {1, 2, 3, 4}), a.row(0));
    copy(DEVICE.vector(new double[] {5, 6, 7}), a.transpose().row(3));
    copy(DEVICE.vector(new double[] {8, 9}), a.block(1, 0, 2, 2).diagonal());
    copy(DEVICE.matrix(new double[][] {{10}, {11}}), a.slice(Range.of(2, -1, -2), Range.of(2, 3)));
    copy(DEVICE.vector(new double[] {12}), a.reshape(6, 2).flatten().slice(Range.of(8, 9)));
    assertThat(a.toDoubleArray())
        .isDeepEqualTo(new double[][] {{1, 2, 11, 5}, {8, 0, 0, 6}, {12, 9, 10, 7}});
  }

  @Test
  void writesThroughAnAdjointAreConjugated() {
    Dense a = DEVICE.zeroMatrix(C128, 1, 2);
    copy(DEVICE.vector(new Complex[] {Complex.of(1, 2), Complex.of(3, -4)}), a.adjoint().column(0));
    assertThat(a.toFlatComplexArray()).containsExactly(Complex.of(1, -2), Complex.of(3, 4));
  }

  @Test
  void onlyStoredEntriesOfStructuredMatricesAreWritten() {
    Diagonal d = DEVICE.identity(F64, 2);
    DeviceVector values = DEVICE.vector(new double[] {5, 6});
    assertThatThrownBy(() -> copy(values, d.row(0))).isInstanceOf(InvalidArgumentException.class);
    copy(values, d.diagonal());
    assertThat(d.toFlatDoubleArray()).containsExactly(5, 0, 0, 6);
  }

  @Test
  void reshapingKeepsRowOrderAndNeedsContiguousEntries() {
    Dense a = DEVICE.vector(new double[] {1, 2, 3, 4, 5, 6}).reshape(3, 2);
    Trace trace = DEVICE.trace(() -> a.reshape(2, 3).flatten().reshape(1, 6));
    assertThat(trace.launches()).isEmpty();
    assertThat(trace.allocatedBytes()).isZero();
    assertThat(a.reshape(2, 3).toDoubleArray())
        .isDeepEqualTo(new double[][] {{1, 2, 3}, {4, 5, 6}});
    assertThat(a.block(1, 0, 2, 2).flatten().toDoubleArray()).containsExactly(3, 4, 5, 6);
    assertThatThrownBy(() -> a.reshape(4, 2)).isInstanceOf(ShapeException.class);
    assertThatThrownBy(() -> a.column(0).reshape(1, 3)).hasMessageContaining("not contiguous");
  }

  @Test
  void viewsOutsideTheMatrixAreRefused() {
    Dense a = DEVICE.zeroMatrix(F64, 2, 3);
    List<Runnable> calls =
        List.of(
            () -> a.row(2),
            () -> a.column(-1),
            () -> a.block(1, 1, 1, 3),
            () -> a.block(1, 0, Integer.MAX_VALUE, 1),
            () -> a.slice(Range.all(), Range.of(0, 5, 2)),
            () -> a.row(0).slice(Range.of(3, 0, -1)));
    calls.forEach(call -> assertThatThrownBy(call::run).isInstanceOf(IndexException.class));
  }

  @Test
  void toStringDescribesAndDownloadsNothing() {
    Dense a = DEVICE.zeroMatrix(F32, 2, 3);
    Trace trace =
        DEVICE.trace(
            () -> {
              assertThat(a).hasToString("Dense F32 2×3 on " + DEVICE.name());
              assertThat(a.transpose()).hasToString("Transpose F32 3×2 on " + DEVICE.name());
              assertThat(a.row(0)).hasToString("DeviceVector F32 3 on " + DEVICE.name());
            });
    assertThat(trace.bytesToHost()).isZero();
    a.close();
    assertThat(a.toString()).endsWith("(closed)");
  }

  @Test
  void previewDownloadsTheCornersAlone() {
    Dense a = fillInto((i, j) -> i.times(1000).plus(j), DEVICE.zeroMatrix(I32, 300, 500));
    List<String> lines =
        a.preview().lines().map(line -> line.strip().replaceAll(" +", " ")).toList();
    assertThat(lines).hasSize(10);
    assertThat(lines.get(0)).isEqualTo(a.toString());
    assertThat(lines.get(1)).isEqualTo("0 1 2 3 ... 496 497 498 499");
    assertThat(lines.get(9))
        .isEqualTo("299000 299001 299002 299003 ... 299496 299497 299498 299499");
    assertThat(DEVICE.trace(a::preview).bytesToHost()).isEqualTo(64 * Integer.BYTES);
    assertThat(a.block(0, 0, 0, 3).preview().lines()).hasSize(1);
    assertThat(a.column(7).slice(Range.of(1, 3)).preview()).containsPattern("1007 +2007$");
  }
}
