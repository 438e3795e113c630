package org.tornadolinalg.tornadovm.internal;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.tornadolinalg.internal.kernel.tree.Program;
import org.tornadolinalg.internal.kernel.tree.Reg;
import org.tornadolinalg.internal.kernel.tree.Stmt;

/** Finds the registers whose values may differ between the items of a work group. */
final class ItemDependence {
  private ItemDependence() {}

  /** Returns those registers; an element kernel has no groups, and so none. */
  static Set<Reg> of(Program program) {
    Set<Reg> varying = new HashSet<>();
    if (!program.isGrouped()) {
      return varying;
    }
    varying.add(program.indices().getLast());
    List<Stmt> inPhases =
        Stmt.flatten(
            Stmt.flatten(program.body()).stream().filter(Stmt.Phase.class::isInstance).toList());
    for (Stmt statement : inPhases) {
      if (statement instanceof Stmt.Assign assign) {
        varying.add(assign.variable());
      }
    }
    for (Stmt statement : inPhases) {
      if (statement.uses().stream().anyMatch(varying::contains)) {
        varying.addAll(statement.defines());
      }
    }
    return varying;
  }
}
