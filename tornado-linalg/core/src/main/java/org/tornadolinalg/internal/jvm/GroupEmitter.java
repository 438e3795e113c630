package org.tornadolinalg.internal.jvm;

import static java.lang.constant.ConstantDescs.CD_void;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;
import org.tornadolinalg.internal.kernel.tree.Memory;
import org.tornadolinalg.internal.kernel.tree.Reg;
import org.tornadolinalg.internal.kernel.tree.Stmt;

/** Writes one method of a group kernel: {@code run}, or a phase as a loop over the items. */
final class GroupEmitter extends JvmEmitter {
  GroupEmitter(JvmLowering lowering, CodeBuilder code) {
    super(lowering, code);
  }

  @Override
  void idle() {
    for (Stmt phase : lowering.phases()) {
      code.aload(0).iconst_0();
      code.invokevirtual(lowering.self(), lowering.methodOf(phase), JvmLowering.PHASE);
    }
  }

  @Override
  void loops() {
    for (Memory local : program.locals()) {
      holdField(local);
    }
    loop(0, () -> block(program.body()));
  }

  void phaseMethod(Stmt phase) {
    Label busy = code.newLabel();
    code.iload(1).ifne(busy).return_().labelBinding(busy);
    holdMemoryOf(phase.body());
    List<Reg> own = new ArrayList<>();
    for (Reg reg : lowering.captured(phase)) {
      if (reg.perItem()) {
        own.add(reg);
      } else if (!lowering.isOutlined()) {
        getField(reg);
        define(reg);
      }
    }
    Reg item = program.indices().getLast();
    code.iconst_0();
    Runnable pushSize = () -> code.loadConstant(program.groupSize());
    count(item, pushSize, code::iconst_1, () -> runOutOfTurn(phase, item, own));
    code.return_();
  }

  /** Items in their own order would hide a missing barrier after a lower item's store. */
  private void runOutOfTurn(Stmt phase, Reg item, List<Reg> own) {
    int mask = 0x5555 & (program.groupSize() - 1);
    flipBits(item, mask);
    runItem(phase, item, own);
    flipBits(item, mask);
  }

  private void flipBits(Reg reg, int mask) {
    if (mask != 0) {
      push(reg);
      code.loadConstant(mask).ixor();
      pop(reg);
    }
  }

  private void runItem(Stmt phase, Reg item, List<Reg> own) {
    for (Reg reg : own) {
      getField(reg);
      push(item);
      code.arrayLoad(kind(reg.type()));
      define(reg);
    }
    block(phase.body());
    for (Reg reg : own) {
      getField(reg);
      push(item);
      push(reg);
      code.arrayStore(kind(reg.type()));
    }
  }

  private void getField(Reg reg) {
    code.aload(0).getfield(lowering.self(), reg.toString(), JvmLowering.fieldType(reg));
  }

  @Override
  protected void let(Stmt.Let let) {
    if (!let.target().perItem()) {
      super.let(let);
      return;
    }
    ClassDesc type = kind(let.target().type()).upperBound();
    getField(let.target());
    push(let.args().getFirst());
    MethodTypeDesc fill = MethodTypeDesc.of(CD_void, type.arrayType(), type);
    code.invokestatic(ClassDesc.of("java.util.Arrays"), "fill", fill);
  }

  @Override
  protected void phase(Stmt.Phase phase) {
    for (Reg reg : lowering.captured(phase)) {
      if (!reg.perItem() && !lowering.isOutlined()) {
        code.aload(0);
        push(reg);
        code.putfield(lowering.self(), reg.toString(), JvmLowering.fieldType(reg));
      }
    }
    code.aload(0).iconst_1();
    code.invokevirtual(lowering.self(), lowering.methodOf(phase), JvmLowering.PHASE);
  }
}
