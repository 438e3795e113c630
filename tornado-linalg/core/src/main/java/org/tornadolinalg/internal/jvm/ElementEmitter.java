package org.tornadolinalg.internal.jvm;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.tornadolinalg.internal.kernel.lower.Instructions;
import org.tornadolinalg.internal.kernel.tree.Reg;
import org.tornadolinalg.internal.kernel.tree.Stmt;

/** Writes an element kernel as a nest of loops. */
final class ElementEmitter extends JvmEmitter {
  private final List<List<Stmt>> levels;
  private final Optional<RepeatedRow> repeated;
  private final Map<Reg, Integer> keptSlots = new LinkedHashMap<>();
  private final int inner;

  ElementEmitter(JvmLowering lowering, CodeBuilder code) {
    super(lowering, code);
    levels = new LoopNest(program).levels();
    repeated = lowering.isOutlined() ? Optional.empty() : RepeatedRow.of(program, levels);
    inner = program.indices().size() - 1;
  }

  @Override
  void idle() {
    // There is no other method to enter.
  }

  @Override
  void loops() {
    if (repeated.isPresent()) {
      for (Reg reg : repeated.get().kept()) {
        pushStretchLength(bound(2 * inner), bound(2 * inner + 1));
        int array = newSlot(TypeKind.REFERENCE);
        code.newarray(kind(reg.type())).astore(array);
        keptSlots.put(reg, array);
      }
    }
    nest(0);
  }

  @Override
  protected void phase(Stmt.Phase phase) {
    throw new IllegalStateException("an element kernel has no phases");
  }

  private void nest(int dimension) {
    write(levels.get(dimension));
    if (dimension == inner - 1 && repeated.isPresent()) {
      nestInStretches(repeated.get());
    } else if (dimension <= inner) {
      loop(dimension, () -> nest(dimension + 1));
    }
  }

  /** Writes the last two loops, the inner one in stretches whose repeated values are kept. */
  private void nestInStretches(RepeatedRow row) {
    int from = bound(2 * inner);
    int limit = bound(2 * inner + 1);
    int to = newSlot(TypeKind.INT);
    Label stretch = code.newBoundLabel();
    pushStretchLength(from, limit);
    code.iload(from).iadd().istore(to);
    loop(inner, from, to, () -> keep(row, from));
    loop(
        inner - 1,
        () -> {
          write(levels.get(inner));
          loop(inner, from, to, () -> reuse(row, from));
        });
    code.iload(to).dup().istore(from).iload(limit).if_icmplt(stretch);
  }

  private void pushStretchLength(int from, int limit) {
    code.iload(limit).iload(from).isub().loadConstant(RepeatedRow.LENGTH);
    code.invokestatic(MATH, "min", Instructions.functionType(TypeKind.INT, 2));
  }

  private void keep(RepeatedRow row, int from) {
    write(row.filling());
    for (Reg reg : row.kept()) {
      pushPlace(reg, from);
      push(reg);
      code.arrayStore(kind(reg.type()));
    }
  }

  private void reuse(RepeatedRow row, int from) {
    for (Reg reg : row.kept()) {
      pushPlace(reg, from);
      code.arrayLoad(kind(reg.type()));
      define(reg);
    }
    write(row.rest());
  }

  private void pushPlace(Reg kept, int from) {
    code.aload(Objects.requireNonNull(keptSlots.get(kept)));
    push(program.indices().getLast());
    code.iload(from).isub();
  }
}
