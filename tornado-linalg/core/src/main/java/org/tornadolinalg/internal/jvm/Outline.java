package org.tornadolinalg.internal.jvm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.tornadolinalg.internal.kernel.tree.Program;
import org.tornadolinalg.internal.kernel.tree.Reg;
import org.tornadolinalg.internal.kernel.tree.Stmt;

/**
 * The division of a long kernel into methods that HotSpot will compile. Runs of statements become
 * parts, and a register that is not confined to one part lives in a field.
 */
final class Outline {
  /** A statement takes under 40 bytes, and HotSpot compiles methods of up to 8,000. */
  private static final int STATEMENTS_PER_PART = 200;

  /** Statements that are a method of their own, and the registers that only they use. */
  record Part(String name, List<Stmt> statements, Set<Reg> confined) {}

  final List<Part> parts = new ArrayList<>();
  final Set<Reg> fields = new LinkedHashSet<>();
  private final Map<Reg, Integer> uses;

  Outline(Program program) {
    uses = countUses(Stmt.flatten(program.body()));
  }

  private static Map<Reg, Integer> countUses(List<Stmt> statements) {
    Map<Reg, Integer> counts = new HashMap<>();
    for (Stmt statement : statements) {
      for (Reg reg : statement.uses()) {
        counts.merge(reg, 1, Integer::sum);
      }
    }
    return counts;
  }

  /** Returns how many statements from the start of a list fit in a part, which holds no phase. */
  static int fitting(List<Stmt> statements) {
    int size = 0;
    for (int count = 0; count < statements.size(); count++) {
      for (Stmt inner : Stmt.flatten(statements.subList(count, count + 1))) {
        if (++size > STATEMENTS_PER_PART || inner instanceof Stmt.Phase) {
          return count;
        }
      }
    }
    return statements.size();
  }

  Part add(List<Stmt> statements) {
    List<Stmt> all = Stmt.flatten(statements);
    Map<Reg, Integer> within = countUses(all);
    Set<Reg> confined = new HashSet<>();
    for (Stmt statement : all) {
      for (Reg reg : statement.defines()) {
        if (within.getOrDefault(reg, 0).equals(uses.getOrDefault(reg, 0))) {
          confined.add(reg);
        }
      }
    }
    parts.add(new Part("part" + parts.size(), statements, confined));
    return parts.getLast();
  }

  static String fieldOf(Reg reg) {
    return "shared_" + reg;
  }
}
