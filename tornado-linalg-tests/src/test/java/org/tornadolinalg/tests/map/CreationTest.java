package org.tornadolinalg.tests.map;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.tornadolinalg.DType.F64;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.tornadolinalg.DType;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;

class CreationTest extends OnDevice {
  @Test
  void identityStoresItsDiagonalAlone() {
    for (DType dtype : ON_TORNADO ? List.of(F64) : List.of(DType.values())) {
      for (int n : new int[] {0, 1, 257}) {
        Host.identity(n).assertMatches("identity", DEVICE.identity(dtype, n), 0);
        assertThat(DEVICE.trace(() -> DEVICE.identity(dtype, n)).workItems()).isEqualTo(n);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"F32", "F64"})
  void normalNumbersHaveTheNormalMoments(DType dtype) {
    int n = 200_000;
    double[] xs = DEVICE.normalVector(dtype, n, 1).toDoubleArray();
    double[] moments = {1, 0, 1, 0, 3, 0, 15, 0, 105};
    for (int p = 1; p <= 4; p++) {
      int power = p;
      double error = Math.sqrt((moments[2 * p] - moments[p] * moments[p]) / n);
      assertThat(Arrays.stream(xs).map(x -> Math.pow(x, power)).sum() / n)
          .as("moment %d", p)
          .isCloseTo(moments[p], within(4 * error));
    }
    assertThat(IntStream.range(1, n).mapToDouble(i -> xs[i] * xs[i - 1]).sum() / n)
        .isCloseTo(0, within(4 / Math.sqrt(n)));
    assertThat(DEVICE.normalVector(dtype, n, 1).toDoubleArray()).isEqualTo(xs);
    assertThat(DEVICE.normalVector(dtype, n, 2).toDoubleArray()).isNotEqualTo(xs);
  }
}
