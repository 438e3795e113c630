package org.tornadolinalg.internal.jvm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.tornadolinalg.internal.kernel.tree.Memory;
import org.tornadolinalg.internal.kernel.tree.Program;
import org.tornadolinalg.internal.kernel.tree.Reg;
import org.tornadolinalg.internal.kernel.tree.Stmt;

/**
 * Places each statement of an element kernel in the outermost loop that can hold it. HotSpot does
 * not move a load out of a loop that stores, since it cannot tell the buffers apart.
 */
final class LoopNest {
  private final Program program;
  private final Set<Memory> written;
  private final Set<Reg> variables;

  LoopNest(Program program) {
    this.program = program;
    written = program.written();
    variables = program.variables();
  }

  /** Returns whether a statement has the same effect wherever its arguments are known. */
  boolean isMovable(Stmt statement) {
    return (statement instanceof Stmt.Let let && !variables.contains(let.target()))
        || (statement instanceof Stmt.Load load && !written.contains(load.memory()));
  }

  /** Returns the statements before the first loop, then those that begin each loop's body. */
  List<List<Stmt>> levels() {
    int innermost = program.indices().size();
    List<List<Stmt>> levels = new ArrayList<>();
    Map<Reg, Integer> levelOf = new HashMap<>();
    levels.add(new ArrayList<>());
    for (Reg index : program.indices()) {
      levelOf.put(index, levels.size());
      levels.add(new ArrayList<>());
    }
    for (Stmt statement : program.body()) {
      int level = isMovable(statement) ? 0 : innermost;
      for (Reg reg : statement.uses()) {
        level = Math.max(level, levelOf.getOrDefault(reg, 0));
      }
      for (Reg reg : statement.defines()) {
        levelOf.put(reg, level);
      }
      levels.get(level).add(statement);
    }
    return levels;
  }
}
