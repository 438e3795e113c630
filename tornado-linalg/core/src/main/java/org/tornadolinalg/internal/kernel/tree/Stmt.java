package org.tornadolinalg.internal.kernel.tree;

import java.util.ArrayList;
import java.util.List;

/**
 * A statement. There is no {@code else}, {@code break}, {@code switch} or call, since TornadoVM
 * miscompiles forms of each.
 */
public sealed interface Stmt {
  /** Defines {@code target}, visible to the end of the block. */
  record Let(Reg target, Op op, List<Reg> args) implements Stmt {}

  /** Changes a register that a {@link Op#COPY} defined. */
  record Assign(Reg variable, Reg value) implements Stmt {}

  /** Defines {@code target} as a number in memory. */
  record Load(Reg target, Memory memory, Reg index) implements Stmt {}

  /** Writes a number to memory. */
  record Store(Memory memory, Reg index, Reg value) implements Stmt {}

  /** Runs the body if the condition holds. */
  record If(Reg condition, List<Stmt> body) implements Stmt {}

  /** Counts up while {@code index < limit}; the body may lower the limit to leave early. */
  record Loop(Reg index, Reg from, Reg limit, Reg step, List<Stmt> body) implements Stmt {}

  /** Runs the body for every item of the group; what follows sees all of its writes. */
  record Phase(List<Stmt> body) implements Stmt {}

  /** Returns the statements directly inside this one. */
  default List<Stmt> body() {
    return List.of();
  }

  /** Returns the registers that this statement reads or changes, its body aside. */
  default List<Reg> uses() {
    return switch (this) {
      case Let let -> let.args();
      case Assign assign -> List.of(assign.variable(), assign.value());
      case Load load -> List.of(load.index());
      case Store store -> List.of(store.index(), store.value());
      case If branch -> List.of(branch.condition());
      case Loop loop -> List.of(loop.from(), loop.limit(), loop.step());
      case Phase _ -> List.of();
    };
  }

  /** Returns the register that this statement defines, if any. */
  default List<Reg> defines() {
    return switch (this) {
      case Let let -> List.of(let.target());
      case Load load -> List.of(load.target());
      case Loop loop -> List.of(loop.index());
      default -> List.of();
    };
  }

  /** Returns the memory that this statement touches, if any, its body aside. */
  default List<Memory> touches() {
    return switch (this) {
      case Load load -> List.of(load.memory());
      case Store store -> List.of(store.memory());
      default -> List.of();
    };
  }

  /** Returns the statements of a block and all within them, in program order. */
  static List<Stmt> flatten(List<Stmt> block) {
    List<Stmt> all = new ArrayList<>();
    addAll(block, all);
    return all;
  }

  private static void addAll(List<Stmt> block, List<Stmt> all) {
    for (Stmt statement : block) {
      all.add(statement);
      addAll(statement.body(), all);
    }
  }
}
