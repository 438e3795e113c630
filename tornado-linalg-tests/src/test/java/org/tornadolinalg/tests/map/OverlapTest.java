package org.tornadolinalg.tests.map;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.axpyInto;
import static org.tornadolinalg.Linalg.copy;
import static org.tornadolinalg.Linalg.mapInto;
import static org.tornadolinalg.Linalg.minusInto;
import static org.tornadolinalg.Linalg.multiplyInto;
import static org.tornadolinalg.Linalg.negateInto;
import static org.tornadolinalg.Linalg.plusInto;
import static org.tornadolinalg.Linalg.scaleInto;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Complex;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.Expr;
import org.tornadolinalg.InexactConversionException;
import org.tornadolinalg.Range;
import org.tornadolinalg.Trace;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tests.support.Wrapper;
import org.tornadolinalg.tests.support.Wrapper.Sample;

class OverlapTest extends OnDevice {
  @Test
  void destinationsThatAreOperandsNeedNoTemporary() {
    List<Wrapper> wrappers =
        ON_TORNADO
            ? List.of(Wrapper.ADJOINT, Wrapper.LOWER, Wrapper.HERMITIAN_UPPER)
            : Wrapper.ALL.stream()
                .filter(w -> w.stores(0, 0) && w != Wrapper.WINDOW && w != Wrapper.KRONECKER)
                .toList();
    for (Wrapper wrapper : wrappers) {
      Sample x = wrapper.sample(DEVICE, C128, 5, 3, 1);
      Sample y = wrapper.sample(DEVICE, C128, 5, 3, 2);
      Trace trace = DEVICE.trace(() -> axpyInto(-2, x.matrix(), y.matrix(), y.matrix()));
      assertThat(trace.allocatedBytes()).as("%s", wrapper).isZero();
      assertThat(trace.launches()).hasSize(1);
      y.dense().minus(x.dense().times(2)).assertMatches(wrapper.name(), y.matrix(), 0);
    }
  }

  @Test
  void matricesTakeTheirOwnTransposeRowOrEntry() {
    Host host = Host.random(F64, 257, 257, 1);
    Dense a = host.upload(DEVICE, F64);
    host.minus(host.transpose().times(-1))
        .assertMatches("transpose", plusInto(a, a.transpose(), a), 0);
    Dense b = host.upload(DEVICE, F64);
    host.minus(Host.of(257, 257, (_, j) -> host.get(0, j)))
        .assertMatches("row", minusInto(b, b.row(0), b), 0);
    Dense c = host.upload(DEVICE, F64);
    host.times(host.get(0, 0).real())
        .assertMatches("entry", multiplyInto(c, c.block(0, 0, 1, 1), c), 0);
  }

  @Test
  void structuredViewsOfTheDestinationAreReadFirst() {
    Dense a = DEVICE.matrix(new double[][] {{1, 2}, {3, 4}});
    assertThat(plusInto(a, a.hermitian(), a).toFlatDoubleArray()).containsExactly(2, 4, 5, 8);
    assertThat(negateInto(a.row(0).asDiagonal(), a).toFlatDoubleArray())
        .containsExactly(-2, 0, 0, -4);
  }

  @Test
  void shiftedAndReversedRangesActAsSeparateArrays() {
    int n = 70_001;
    double[] values = IntStream.range(0, n).asDoubleStream().toArray();
    List<Range> ranges = List.of(Range.of(0, n - 1), Range.of(1, n), Range.of(n - 1, 0, -1));
    int[] firsts = {0, 1, n - 1};
    int[] steps = {1, 1, -1};
    for (int from = 0; from < 3; from++) {
      for (int to = 0; to < 3; to++) {
        double[] expected = values.clone();
        for (int k = 0; k < n - 1; k++) {
          expected[firsts[to] + k * steps[to]] = values[firsts[from] + k * steps[from]];
        }
        DeviceVector copied = DEVICE.vector(values);
        copy(copied.slice(ranges.get(from)), copied.slice(ranges.get(to)));
        assertThat(copied.toDoubleArray()).isEqualTo(expected);
        DeviceVector scaled = DEVICE.vector(values);
        scaleInto(1, scaled.slice(ranges.get(from)), scaled.slice(ranges.get(to)));
        assertThat(scaled.toDoubleArray()).isEqualTo(expected);
      }
    }
  }

  @Test
  void viewsThatDifferOnlyInOneStepActAsSeparateArrays() {
    Host host = Host.random(F64, 9, 9, 1);
    Host spread = Host.of(9, 9, (i, j) -> j % 2 == 0 ? host.get(i, j / 2) : host.get(i, j));
    Range near = Range.of(0, 5);
    Range far = Range.of(0, 9, 2);
    Dense a = host.upload(DEVICE, F64);
    copy(a.slice(Range.all(), near), a.slice(Range.all(), far));
    spread.assertMatches("columns", a, 0);

    Dense b = host.transpose().upload(DEVICE, F64);
    scaleInto(1, b.slice(near, Range.all()), b.slice(far, Range.all()));
    spread.transpose().assertMatches("rows", b, 0);
  }

  @Test
  void blocksAndTransposesAreCopiedOntoThemselves() {
    Host host = Host.random(F64, 70, 70, 1);
    Dense a = host.upload(DEVICE, F64);
    host.transpose().assertMatches("transpose", copy(a.transpose(), a), 0);
    Dense b = host.upload(DEVICE, F64);
    copy(b.block(0, 0, 69, 68), b.block(1, 2, 69, 68));
    Host.of(70, 70, (i, j) -> i >= 1 && j >= 2 ? host.get(i - 1, j - 2) : host.get(i, j))
        .assertMatches("block", b, 0);
  }

  @Test
  void destinationsThatCannotHoldTheResultAreLeftUnchanged() {
    DeviceVector ints = DEVICE.vector(new int[] {2, 4, 6});
    assertThat(scaleInto(0.5, ints, ints).toIntArray()).containsExactly(1, 2, 3);
    assertThatThrownBy(() -> scaleInto(0.5, ints, ints))
        .isInstanceOf(InexactConversionException.class)
        .hasMessageContaining("scale");
    assertThat(ints.toIntArray()).containsExactly(1, 2, 3);

    Dense a = DEVICE.matrix(new double[][] {{1, 2}, {3, 4}});
    for (DeviceMatrix narrow : List.of(a.upper(), a.hermitian(), a.diagonal().asDiagonal())) {
      assertThatThrownBy(() -> plusInto(a, a, narrow))
          .isInstanceOf(InexactConversionException.class);
    }
    assertThat(a.toFlatDoubleArray()).containsExactly(1, 2, 3, 4);
  }

  @Test
  @Tag("jvm")
  void structureIsCheckedWhereTheOperationMayBreakIt() {
    Sample hermitian = Wrapper.HERMITIAN_UPPER.sample(DEVICE, C128, 3, 3, 1);
    DeviceMatrix h = hermitian.matrix();
    assertThatThrownBy(() -> scaleInto(Complex.of(0, 1), h, h))
        .isInstanceOf(InexactConversionException.class);
    hermitian.dense().assertMatches("hermitian", h, 0);
    Sample unit = Wrapper.UNIT_LOWER.sample(DEVICE, F64, 3, 3, 1);
    assertThatThrownBy(() -> scaleInto(2, unit.matrix(), unit.matrix()))
        .isInstanceOf(InexactConversionException.class);
    unit.dense().assertMatches("unit", unit.matrix(), 0);
    Diagonal d = DEVICE.identity(F64, 2);
    assertThatThrownBy(() -> mapInto(Expr::exp, d, d))
        .isInstanceOf(InexactConversionException.class);
    assertThat(mapInto(x -> x.times(3), d, d).toFlatDoubleArray()).containsExactly(3, 0, 0, 3);
  }
}
