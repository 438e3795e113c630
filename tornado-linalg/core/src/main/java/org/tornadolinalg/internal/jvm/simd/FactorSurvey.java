package org.tornadolinalg.internal.jvm.simd;

import org.tornadolinalg.internal.jvm.loops.Accumulate;
import org.tornadolinalg.internal.jvm.loops.Numbers;
import org.tornadolinalg.internal.spi.Routine;

/** {@link Routine#SURVEY}: one worker solves, while another looks for U's largest entry. */
final class FactorSurvey {
  private final Block packed;
  private final int n;
  private double largest;
  private double response;

  private FactorSurvey(Block packed) {
    this.packed = packed;
    n = packed.rows();
  }

  static void survey(
      Team team, Block packed, Block rowSizes, boolean scaled, Block findings, Block signs) {
    FactorSurvey survey = new FactorSurvey(packed);
    team.forEach(
        scaled ? 2 : 1,
        2L * survey.n * survey.n * packed.parts(),
        (task, workspace) -> {
          if (task == 0 && scaled) {
            survey.probe(workspace, signs);
          } else {
            survey.measureUpper(workspace);
          }
        });
    survey.summarise(team.own(), rowSizes, scaled, findings);
  }

  private void probe(Workspace workspace, Block signs) {
    Column x = new Column(packed);
    new VectorSubstitution(workspace, packed.transposed(), false, false)
        .solve(x, FactorSurvey::enlarge);
    new VectorSubstitution(workspace, packed.transposed(), true, true).solve(x, null);
    for (int i = 0; i < n; i++) {
      response += Math.max(Math.abs(x.real(i)), Math.abs(x.imaginary(i)));
      double size = modulus(x, i);
      x.set(i, size == 0 ? 1 : x.real(i) / size, size == 0 ? 0 : -x.imaginary(i) / size);
    }
    workspace.columnProducts().store(x, 0, signs);
  }

  private static void enlarge(Column x, int i) {
    double added = Routine.irregular(i);
    double size = modulus(x, i);
    if (size == 0 || x.parts == 1) {
      x.set(i, x.real(i) + (x.real(i) < 0 ? -added : added), 0);
    } else {
      x.set(
          i, x.real(i) + x.real(i) / size * added, x.imaginary(i) + x.imaginary(i) / size * added);
    }
  }

  private static double modulus(Column x, int i) {
    return x.parts == 1 ? Math.abs(x.real(i)) : Math.hypot(x.real(i), x.imaginary(i));
  }

  /** A row goes through the loop in two pieces that overlap, unless it is too short for one. */
  private void measureUpper(Workspace workspace) {
    int line = workspace.loops.line;
    int parts = packed.parts();
    int step = Accumulate.STEP * line;
    Accumulate.Form fold =
        workspace.loops.accumulate(Accumulate.Kind.MAGNITUDE).fastest((long) n * n);
    Numbers running = workspace.result.reserve(2 * line);
    Numbers near = workspace.left.reserve(step * step);
    running.fill(0, 2 * line, 0);
    int gathered = 0;
    for (int row = 0; row < n; row++) {
      int count = (n - row) * parts;
      long at = packed.index(row, row);
      if (count < step) {
        near.read(packed.data(), at, gathered, count);
        gathered += count;
        continue;
      }
      long rest = at + count % step;
      fold.run(packed.data(), at, packed.data(), at, running, 0, step);
      fold.run(packed.data(), rest, packed.data(), rest, running, 0, count & -step);
    }
    double most = Math.abs(near.get(near.largestOf(0, gathered)));
    largest = Math.max(most, Math.abs(running.get(running.largestOf(0, line))));
  }

  private void summarise(Workspace workspace, Block rowSizes, boolean scaled, Block findings) {
    Column pivots = new Column(packed);
    Column sizes = new Column(rowSizes);
    workspace.columnProducts().load(packed.mainDiagonal(), 0, pivots);
    workspace.columnProducts().load(rowSizes, 0, sizes);
    int weakest = 0;
    double smallest = Double.POSITIVE_INFINITY;
    double least = Double.POSITIVE_INFINITY;
    double most = 0;
    for (int i = 0; i < n; i++) {
      double pivot = Math.max(Math.abs(pivots.real(i)), Math.abs(pivots.imaginary(i)));
      weakest = pivot < smallest ? i : weakest;
      smallest = Math.min(smallest, Double.isFinite(pivot) ? pivot : Double.NaN);
      least = Math.min(least, sizes.real(i));
      most = Math.max(most, sizes.real(i));
    }
    double[] found = {weakest, smallest, scaled ? largest : largest / most, response, most / least};
    for (int i = 0; i < found.length; i++) {
      findings.set(i, 0, found[i], 0);
    }
  }
}
