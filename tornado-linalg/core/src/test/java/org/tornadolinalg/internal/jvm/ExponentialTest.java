package org.tornadolinalg.internal.jvm;

import static java.math.MathContext.DECIMAL128;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The kernels' exponential, against its series in 34 digits. */
class ExponentialTest {
  @Test
  void isWithinLittleMoreThanHalfAnUlp() {
    Random random = new Random(3);
    for (int i = 0; i < 3000; i++) {
      double x = Math.scalb(random.nextDouble(-700, 700), -random.nextInt(16));
      double found = Exponential.exp(x);
      double error = new BigDecimal(found).subtract(exp(x)).doubleValue() / Math.ulp(found);
      assertThat(error).as("exp(%s)", x).isBetween(-0.52, 0.52);
    }
  }

  @Test
  void keepsTheSpecialValues() {
    for (double x : new double[] {0, -0.0, 1e-300, 709.7, 710, -745, -746, Double.NaN}) {
      assertThat(Double.valueOf(Exponential.exp(x))).isEqualTo(Double.valueOf(Math.exp(x)));
    }
  }

  private static BigDecimal exp(double x) {
    BigDecimal small = new BigDecimal(x / 4096);
    BigDecimal sum = BigDecimal.ONE;
    for (int k = 22; k > 0; k--) {
      sum = BigDecimal.ONE.add(sum.multiply(small).divide(BigDecimal.valueOf(k), DECIMAL128));
    }
    return sum.pow(4096, DECIMAL128);
  }
}
