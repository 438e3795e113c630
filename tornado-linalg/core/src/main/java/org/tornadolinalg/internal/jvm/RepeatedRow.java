package org.tornadolinalg.internal.jvm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.tornadolinalg.internal.kernel.tree.Program;
import org.tornadolinalg.internal.kernel.tree.Reg;
import org.tornadolinalg.internal.kernel.tree.Stmt;

/**
 * The values that an innermost loop would load again in each round of the loop outside it, as
 * {@code kron} does a row of its right factor. Kept in arrays, they cost the same for any wrapper.
 *
 * @param filling what computes them, given the innermost index
 * @param kept the registers that the rest needs from that
 * @param rest the innermost loop's body, less the loads and what follows from them alone
 */
record RepeatedRow(List<Stmt> filling, List<Reg> kept, List<Stmt> rest) {
  /** The most values kept of each register, which then stay in the first-level cache. */
  static final int LENGTH = 1024;

  /**
   * Splits the innermost of the {@link LoopNest#levels} of an element kernel, if that spares any
   * load.
   */
  static Optional<RepeatedRow> of(Program program, List<List<Stmt>> levels) {
    int dimensions = program.indices().size();
    // With two dimensions a repeated row is a broadcast one, which is a plain load already.
    if (dimensions < 3) {
      return Optional.empty();
    }
    Set<Reg> changing = new HashSet<>(List.of(program.indices().get(dimensions - 2)));
    for (Stmt statement : levels.get(dimensions - 1)) {
      changing.addAll(statement.defines());
    }
    LoopNest nest = new LoopNest(program);
    Set<Reg> loaded = new LinkedHashSet<>();
    List<Stmt> filling = new ArrayList<>();
    List<Stmt> rest = new ArrayList<>();
    for (Stmt statement : levels.getLast()) {
      if (!nest.isMovable(statement) || usesAny(statement, changing)) {
        changing.addAll(statement.defines());
        rest.add(statement);
        continue;
      }
      filling.add(statement);
      if (statement instanceof Stmt.Load || usesAny(statement, loaded)) {
        loaded.addAll(statement.defines());
      } else {
        // Arithmetic on indices is done again, so that HotSpot can drop the bounds checks.
        rest.add(statement);
      }
    }
    Set<Reg> needed = new HashSet<>();
    for (Stmt statement : Stmt.flatten(rest)) {
      needed.addAll(statement.uses());
    }
    loaded.retainAll(needed);
    return loaded.isEmpty()
        ? Optional.empty()
        : Optional.of(new RepeatedRow(filling, List.copyOf(loaded), rest));
  }

  private static boolean usesAny(Stmt statement, Set<Reg> regs) {
    return !Collections.disjoint(statement.uses(), regs);
  }
}
