package org.tornadolinalg.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tornadolinalg.MatrixBatch;
import org.tornadolinalg.ejml.Comparison;
import org.tornadolinalg.ejml.Expected;
import org.tornadolinalg.ejml.Reference;
import org.tornadolinalg.io.ArrayFiles;
import org.tornadolinalg.tests.support.OnDevice;

@Tag("once")
class BatchCommandTest extends OnDevice {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "matmul upper:random:f64:3x3 transpose:random:f64:4x2x3",
        "kron random:f64:4x2x3 random:f64:2x2",
        "solve random:f64:4x3x3 random:f64:3",
        "det random:f64:4x3x3",
        "lstsq.solution random:f64:4x5x3 random:f64:5",
        "lstsq.rank random:f64:4x5x3 random:f64:4x5x2",
        "qr.q random:f64:4x5x3",
        "svd.u random:f64:4x5x3",
        "eigh.eigenvectors symmetric:random:f64:4x3x3",
        "norm random:f64:4x5x3",
        "axpy random:f64:4x5x3 random:f64:3 --alpha 2"
      })
  void agreesWithTheReferenceOfEachMatrix(String job) {
    assertThat(Outcome.of("compare %s --device jvm".formatted(job)).succeeded()).contains("agrees");
  }

  @Test
  void readsAndWritesThreeDimensions(@TempDir Path folder) {
    Path in = folder.resolve("a.npy");
    Path out = folder.resolve("b.npy");
    ArrayFiles.write(in, DEVICE.batch(new double[][][] {{{2}}, {{4}}}).toHost());
    assertThat(Outcome.of("run inv %s", in).succeeded().lines()).containsExactly("0.5", "", "0.25");
    Outcome.of("run inv %s -o %s", in, out).succeeded();
    assertThat(ArrayFiles.read(out).shape()).containsExactly(2, 1, 1);
    Outcome.of("run inv %s -o %s", in, folder.resolve("b.csv")).refusedWith(".npy");
    Outcome.of("run sum %s", in).refusedWith("batch");
  }

  @Test
  void aLargeMatrixHidesNoErrorInASmallOne() {
    MatrixBatch a = DEVICE.batch(3, 1, 2, new double[] {1e30, 1e30, 1, 2, 3, 4});
    MatrixBatch wrong = DEVICE.batch(3, 1, 2, new double[] {1e30, 1e30, 1, 2, 3, 5});
    Comparison comparison =
        Comparison.withEjml(
            DEVICE, () -> wrong, () -> Expected.ofEach(3, n -> Reference.scale(1, a.matrix(n))));
    assertThat(comparison.agrees()).isFalse();
    assertThat(comparison.location()).containsExactly(2, 0, 1);
    assertThat(comparison.error()).isEqualTo(0.25);
  }
}
