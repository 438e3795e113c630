package org.tornadolinalg.internal.jvm;

import static java.lang.constant.ConstantDescs.CD_Double;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lower.Emitter;
import org.tornadolinalg.internal.kernel.lower.Instructions;
import org.tornadolinalg.internal.kernel.tree.Memory;
import org.tornadolinalg.internal.kernel.tree.Op;
import org.tornadolinalg.internal.kernel.tree.Reg;
import org.tornadolinalg.internal.kernel.tree.Stmt;

/** Writes one method of a {@link JvmKernel}: {@code run}, or a phase as a loop over the items. */
final class JvmEmitter extends Emitter {
  private static final int BUFFERS = 1;
  private static final int ARGUMENTS = 2;
  private static final int BOX = 3;
  private static final ClassDesc MATH = ClassDesc.of("java.lang.Math");

  private final JvmLowering lowering;
  private final Map<Memory, Integer> memorySlots = new HashMap<>();

  JvmEmitter(JvmLowering lowering, CodeBuilder code) {
    super(lowering.program(), code, BOX + 1);
    this.lowering = lowering;
  }

  void runMethod() {
    Label busy = code.newLabel();
    code.aload(BOX).arraylength().ifne(busy);
    for (Stmt phase : lowering.phases()) {
      code.aload(0).iconst_0();
      code.invokevirtual(lowering.self(), lowering.methodOf(phase), JvmLowering.PHASE);
    }
    code.return_().labelBinding(busy);
    program.parameters().forEach(this::readArgument);
    for (Memory.Global buffer : program.buffers()) {
      ClassDesc view = lowering.fieldType(buffer);
      code.aload(BUFFERS).loadConstant(buffer.index()).aaload().checkcast(view);
      if (program.isGrouped()) {
        code.dup().aload(0).swap().putfield(lowering.self(), buffer.toString(), view);
      }
      hold(buffer);
    }
    for (Memory local : program.locals()) {
      holdField(local);
    }
    nest(program.isGrouped() ? List.of(List.of(), program.body()) : LoopNest.levels(program), 0);
    code.return_();
  }

  void phaseMethod(Stmt phase) {
    Label busy = code.newLabel();
    code.iload(1).ifne(busy).return_().labelBinding(busy);
    for (Stmt statement : Stmt.flatten(phase.body())) {
      for (Memory memory : statement.touches()) {
        if (!memorySlots.containsKey(memory)) {
          holdField(memory);
        }
      }
    }
    List<Reg> own = new ArrayList<>();
    for (Reg reg : lowering.captured(phase)) {
      if (reg.perItem()) {
        own.add(reg);
      } else {
        getField(reg);
        define(reg);
      }
    }
    Reg item = program.indices().getLast();
    code.iconst_0();
    Runnable pushSize = () -> code.loadConstant(program.groupSize());
    count(item, pushSize, code::iconst_1, () -> runItem(phase, item, own));
    code.return_();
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

  private void nest(List<List<Stmt>> levels, int depth) {
    for (Stmt statement : levels.get(depth)) {
      statement(statement);
    }
    if (depth + 1 < levels.size()) {
      int limit = newSlot(TypeKind.INT);
      code.aload(BOX).loadConstant(2 * depth + 1).iaload().istore(limit);
      code.aload(BOX).loadConstant(2 * depth).iaload();
      Reg index = program.indices().get(depth);
      count(index, () -> code.iload(limit), code::iconst_1, () -> nest(levels, depth + 1));
    }
  }

  private void readArgument(Reg reg, int position) {
    code.aload(ARGUMENTS).loadConstant(position).laload();
    if (reg.type().isFloating()) {
      code.invokestatic(CD_Double, "longBitsToDouble", MethodTypeDesc.of(CD_double, CD_long));
    }
    code.conversion(reg.type().isFloating() ? TypeKind.DOUBLE : TypeKind.LONG, kind(reg.type()));
    define(reg);
  }

  private void getField(Reg reg) {
    code.aload(0).getfield(lowering.self(), reg.toString(), JvmLowering.fieldType(reg));
  }

  private void holdField(Memory memory) {
    code.aload(0).getfield(lowering.self(), memory.toString(), lowering.fieldType(memory));
    hold(memory);
  }

  private void hold(Memory memory) {
    int slot = newSlot(TypeKind.REFERENCE);
    memorySlots.put(memory, slot);
    code.astore(slot);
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
      if (!reg.perItem()) {
        code.aload(0);
        push(reg);
        code.putfield(lowering.self(), reg.toString(), JvmLowering.fieldType(reg));
      }
    }
    code.aload(0).iconst_1();
    code.invokevirtual(lowering.self(), lowering.methodOf(phase), JvmLowering.PHASE);
  }

  @Override
  protected void load(Stmt.Load load) {
    DType type = load.memory().type();
    pushAddress(load.memory(), load.index());
    if (load.memory() instanceof Memory.Local) {
      code.arrayLoad(kind(type));
    } else {
      lowering.access().load(code, type);
    }
  }

  @Override
  protected void store(Stmt.Store store) {
    DType type = store.memory().type();
    pushAddress(store.memory(), store.index());
    push(store.value());
    if (store.memory() instanceof Memory.Local) {
      code.arrayStore(kind(type));
    } else {
      lowering.access().store(code, type);
    }
  }

  private void pushAddress(Memory memory, Reg index) {
    code.aload(Objects.requireNonNull(memorySlots.get(memory)));
    push(index);
    if (memory instanceof Memory.Global) {
      lowering.access().address(code, memory.type());
    }
  }

  @Override
  protected void function(Stmt.Let let) {
    TypeKind kind = kind(let.target().type());
    TypeKind working = let.op() == Op.ABS ? kind : TypeKind.DOUBLE;
    for (Reg argument : let.args()) {
      push(argument);
      code.conversion(kind, working);
    }
    MethodTypeDesc type = Instructions.functionType(working, let.args().size());
    code.invokestatic(MATH, Instructions.functionName(let.op()), type);
    code.conversion(working, kind);
  }
}
