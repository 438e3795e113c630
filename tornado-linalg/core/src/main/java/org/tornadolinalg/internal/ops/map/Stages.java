package org.tornadolinalg.internal.ops.map;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.tornadolinalg.internal.kernel.lang.KernelTooLarge;
import org.tornadolinalg.internal.ops.formula.Excerpt;
import org.tornadolinalg.internal.ops.formula.Formula;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;

/**
 * Computes a formula that is too large for one kernel, a stretch of its steps at a time. What later
 * steps need waits in temporary arrays.
 */
final class Stages {
  private final Formula formula;
  private final Broadcast sources;
  private final Map<Integer, Strided> known = new HashMap<>();

  private Stages(Formula formula, Broadcast sources) {
    this.formula = formula;
    this.sources = sources;
  }

  /** Returns a new dense array of the values. */
  static Strided evaluate(Formula formula, Broadcast sources) {
    Stages stages = new Stages(formula, sources);
    int length = Excerpt.length(formula);
    int stretch = Math.ceilDiv(length, 2);
    int done = 0;
    while (done < length) {
      int cut = Math.min(length, done + stretch);
      if (stretch == 1) {
        stages.advanceTo(cut); // If this fails, it is the operands that are too large.
      } else if (!KernelTooLarge.fits(() -> stages.advanceTo(cut))) {
        stretch = Math.ceilDiv(stretch, 2);
        continue;
      }
      done = cut;
    }
    return stages.valuesOf(length - 1);
  }

  private void advanceTo(int cut) {
    Set<Integer> needed = Excerpt.crossing(formula, cut);
    for (int step : needed) {
      if (!known.containsKey(step)) {
        known.put(step, compute(step));
      }
    }
    for (int step : List.copyOf(known.keySet())) {
      if (step < cut && !needed.contains(step)) {
        valuesOf(step).storage().free();
        known.remove(step);
      }
    }
  }

  private Strided compute(int step) {
    List<Operand> operands = new ArrayList<>(sources.operands());
    Excerpt excerpt = new Excerpt(formula, operands.size(), step, known.keySet());
    excerpt.reads().forEach(read -> operands.add(valuesOf(read)));
    Strided values = sources.allocate(excerpt.formula().dtype());
    Maps.launch(
        excerpt.formula(),
        new Broadcast(operands, sources.dimensions(), sources.rows(), sources.cols()),
        values);
    return values;
  }

  private Strided valuesOf(int step) {
    return Objects.requireNonNull(known.get(step));
  }
}
