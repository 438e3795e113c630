package org.tornadolinalg.tests.map;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.tornadolinalg.DType.BOOL;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.DType.I32;
import static org.tornadolinalg.DType.I64;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.InexactConversionException;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.tests.support.OnDevice;

class SequenceTest extends OnDevice {
  @Test
  void arangeStopsShortOfItsEnd() {
    assertThat(DEVICE.arange(I32, 5, -3, -2).toIntArray()).containsExactly(5, 3, 1, -1);
    assertThat(DEVICE.arange(I32, -2e9, 2.1e9, 2e9).toIntArray())
        .containsExactly(-2_000_000_000, 0, 2_000_000_000);
    assertThat(DEVICE.arange(I32, 0, 1025, 1).toIntArray())
        .isEqualTo(IntStream.range(0, 1025).toArray());
    assertThat(DEVICE.arange(F64, 0, 1, 0.25).toDoubleArray()).containsExactly(0, 0.25, 0.5, 0.75);
    assertThat(DEVICE.arange(F64, 0, 1, 5).toDoubleArray()).containsExactly(0);
    assertThat(DEVICE.arange(F64, -0x3p1022, 0x3p1022, 0x1p1023).toDoubleArray())
        .containsExactly(-0x3p1022, -0x1p1022, 0x1p1022);
    assertThat(DEVICE.arange(F64, 1, 0, 1).length()).isZero();
  }

  @Test
  void linspaceHitsBothEndsExactly() {
    double[] xs = DEVICE.linspace(F64, 0.1, 0.7, 1025).toDoubleArray();
    assertThat(xs).hasSize(1025).startsWith(0.1).endsWith(0.7).isSorted();
    assertThat(xs)
        .containsExactly(
            IntStream.range(0, 1025).mapToDouble(i -> 0.1 + 0.6 * i / 1024).toArray(),
            within(3e-16));
    double most = Double.MAX_VALUE;
    assertThat(DEVICE.linspace(F64, -most, most, 3).toDoubleArray())
        .containsExactly(-most, 0, most);
    assertThat(DEVICE.linspace(F64, -most, most, 2).toDoubleArray()).containsExactly(-most, most);
    assertThat(DEVICE.linspace(F64, 3, 9, 1).toDoubleArray()).containsExactly(3);
    assertThat(DEVICE.linspace(F64, 3, 9, 0).length()).isZero();
    assertThat(DEVICE.linspace(I32, 9, 0, 4).toIntArray()).containsExactly(9, 6, 3, 0);
  }

  @Test
  void impossibleSequencesAreRefused() {
    assertThatThrownBy(() -> DEVICE.arange(F64, 0, 1, 0)).hasMessageContaining("the step is 0");
    assertThatThrownBy(() -> DEVICE.arange(F64, 0, NaN, 1)).hasMessageContaining("finite");
    assertThatThrownBy(() -> DEVICE.arange(F64, 0, 1, 1e-12)).isInstanceOf(ShapeException.class);
    assertThatThrownBy(() -> DEVICE.arange(BOOL, 0, 2, 1))
        .isInstanceOf(InvalidArgumentException.class);
    assertThatThrownBy(() -> DEVICE.linspace(F64, 0, 1, -1)).isInstanceOf(ShapeException.class);
    List<Runnable> inexact =
        List.of(
            () -> DEVICE.arange(I32, 0, 2.5, 0.5),
            () -> DEVICE.arange(I32, 0, 4e9, 1e9),
            () -> DEVICE.linspace(I64, 0, 1, 3),
            () -> DEVICE.linspace(F32, 0, 1e50, 3));
    inexact.forEach(
        call -> assertThatThrownBy(call::run).isInstanceOf(InexactConversionException.class));
  }
}
