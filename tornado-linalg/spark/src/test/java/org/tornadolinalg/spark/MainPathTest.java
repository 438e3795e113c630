package org.tornadolinalg.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tornadolinalg.spark.Matrices.assertClose;
import static org.tornadolinalg.spark.Matrices.assertOrthonormal;
import static org.tornadolinalg.spark.Matrices.centred;
import static org.tornadolinalg.spark.Matrices.conditioned;
import static org.tornadolinalg.spark.Matrices.host;
import static org.tornadolinalg.spark.Matrices.normal;
import static org.tornadolinalg.spark.Matrices.singularValues;

import java.util.List;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Device;

/** Each operation once, against EJML. The tagged ones also run on tornado. */
class MainPathTest extends OnSpark {
  private static final int[] CUTS = {0, 3, 700};

  private final SimpleMatrix a = conditioned(1025, 7, 100, 1);

  @Test
  @Tag("main-path")
  void lstsq() {
    SimpleMatrix b = normal(1025, 1, 2);
    assertClose(tall(a, b, CUTS).lstsq(device, "y"), a.solve(b), 1e-12);
  }

  @Test
  void svdAndPinv() {
    TallMatrix tall = tall(a, CUTS);
    assertClose(tall.svdvals(device), singularValues(a), 1e-14);
    try (TallSvd svd = tall.svd(device)) {
      SimpleMatrix u = collect(svd.u());
      assertOrthonormal(u);
      assertOrthonormal(host(svd.v()));
      assertClose(
          u.mult(host(svd.singularValues()).diag()).mult(host(svd.v()).transpose()), a, 1e-13);
    }
    assertClose(collect(tall.pinvTransposed(device)).transpose(), a.pseudoInverse(), 1e-12);
  }

  @Test
  void qr() {
    try (TallQr qr = tall(a, CUTS).qr(device)) {
      SimpleMatrix q = collect(qr.q());
      assertOrthonormal(q);
      assertClose(q.mult(host(qr.r())), a, 1e-13);
      assertThat(host(qr.r()).diag().elementMin()).isPositive();
    }
  }

  @Test
  void gramAndCovariance() {
    TallMatrix tall = tall(a.plus(1), CUTS);
    assertClose(tall.gram(device), a.plus(1).transpose().mult(a.plus(1)), 1e-13);
    assertClose(tall.cov(device), centred(a).transpose().mult(centred(a)).divide(1024), 1e-13);
  }

  @Test
  @Tag("main-path")
  void pca() {
    SimpleMatrix shifted = normal(1025, 7, 3).plus(5);
    SimpleMatrix deviations = centred(shifted);
    SimpleMatrix variances = singularValues(deviations).elementPower(2).divide(1024);
    TallMatrix tall = tall(shifted, CUTS);
    try (Pca pca = tall.pca(device, 3)) {
      assertClose(pca.mean(), shifted.minus(deviations).getRow(0).transpose(), 1e-14);
      assertClose(pca.variances(), variances.rows(0, 3), 1e-13);
      assertClose(
          pca.explainedVariance(), variances.rows(0, 3).divide(variances.elementSum()), 1e-13);
      SimpleMatrix components = host(pca.components());
      assertOrthonormal(components);
      SimpleMatrix scores = collect(pca.scores(tall));
      assertClose(scores, deviations.mult(components), 1e-13);
      assertClose(scores.transpose().mult(scores).divide(1024), variances.rows(0, 3).diag(), 1e-13);
    }
  }

  @Test
  @Tag("main-path")
  void tasksUseTheDeviceThatTheEnvironmentNames() {
    Settings settings = Settings.of(spark);
    assertThat(
            rows(a, a, 500)
                .mapPartitions(
                    _ -> List.of(ExecutorDevice.forTask(settings).turn(Device::name)).iterator())
                .collect())
        .containsExactly(device.name(), device.name());
  }
}
