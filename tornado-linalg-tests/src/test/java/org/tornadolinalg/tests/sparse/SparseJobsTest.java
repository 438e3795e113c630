package org.tornadolinalg.tests.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.tornadolinalg.Linalg.conjugateGradient;
import static org.tornadolinalg.Linalg.lsqr;
import static org.tornadolinalg.Linalg.max;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.IterationOptions;
import org.tornadolinalg.IterativeSolution;
import org.tornadolinalg.LinearOperator;
import org.tornadolinalg.Preconditioner;
import org.tornadolinalg.Sparse;
import org.tornadolinalg.examples.PageRank;
import org.tornadolinalg.examples.Poisson;
import org.tornadolinalg.io.ArrayFiles;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;

/** The examples and the public matrices. */
class SparseJobsTest extends OnDevice {
  /** The double sine series of the square's torsion function sums to this at the centre. */
  @Test
  void poissonApproachesTheExactHeight() {
    assertThat(max(Poisson.solution(DEVICE, 127).solution()).doubleValue())
        .isCloseTo(0.0736713533, within(4e-6));
  }

  /** Node 2 has no link; the ranks are the fixed point of the walk's own definition. */
  @Test
  void pageRanksAreStationary() {
    Sparse links =
        DEVICE.sparse(3, 3, new int[] {0, 0, 1}, new int[] {1, 2, 0}, new double[] {1, 3, 2});
    double[] p = PageRank.ranks(links).toDoubleArray();
    double jump = (0.15 * (p[0] + p[1]) + p[2]) / 3;
    assertThat(p)
        .containsExactly(
            new double[] {jump + 0.85 * p[1], jump + 0.85 * p[0] / 4, jump + 0.85 * p[0] * 3 / 4},
            within(1e-10));
    assertThat(p[0] + p[1] + p[2]).isCloseTo(1, within(1e-15));
  }

  @Test
  @Tag("jvm")
  void publicMatricesReadAsTheirDenseCopiesAndAreSolved() {
    for (String name : List.of("494_bus", "ash219", "west0067", "young1c")) {
      Path file = sharedData(name + ".mtx");
      Sparse a = DEVICE.sparse(ArrayFiles.readSparse(file));
      Host.of(ArrayFiles.read(file)).assertMatches(name, a, 0);
      DeviceVector x = DEVICE.normalVector(a.dtype(), a.cols(), 1);
      IterationOptions options = IterationOptions.DEFAULT.withTolerance(1e-13);
      IterativeSolution found =
          name.equals("494_bus")
              ? conjugateGradient(
                  LinearOperator.of(a),
                  a.times(x),
                  options.withPreconditioner(Preconditioner.multigrid(a)))
              : lsqr(a, a.times(x), options);
      assertThat(Host.of(x).errorOf(Host.of(found.solution()))).as(name).isLessThan(1e-7);
    }
  }
}
