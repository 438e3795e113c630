package org.tornadolinalg.internal.jvm;

import static java.lang.constant.ConstantDescs.CD_Double;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_long;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lower.Emitter;
import org.tornadolinalg.internal.kernel.lower.Instructions;
import org.tornadolinalg.internal.kernel.tree.Memory;
import org.tornadolinalg.internal.kernel.tree.Op;
import org.tornadolinalg.internal.kernel.tree.Reg;
import org.tornadolinalg.internal.kernel.tree.Stmt;

/** Writes one method of a {@link JvmKernel}: what element and group kernels have in common. */
abstract class JvmEmitter extends Emitter {
  static final ClassDesc MATH = ClassDesc.of("java.lang.Math");
  private static final int BUFFERS = 1;
  private static final int ARGUMENTS = 2;
  private static final int BOX = 3;

  final JvmLowering lowering;
  private final Map<Memory, Integer> memorySlots = new HashMap<>();

  JvmEmitter(JvmLowering lowering, CodeBuilder code) {
    super(lowering.program(), code, BOX + 1);
    this.lowering = lowering;
  }

  /** Writes {@link JvmKernel#run}. */
  final void runMethod() {
    Label busy = code.newLabel();
    code.aload(BOX).arraylength().ifne(busy);
    idle();
    code.return_().labelBinding(busy);
    program.parameters().forEach(this::readArgument);
    for (Memory.Global buffer : program.buffers()) {
      code.aload(BUFFERS).loadConstant(buffer.index()).aaload();
      code.checkcast(lowering.fieldType(buffer));
      hold(buffer);
    }
    loops();
    code.return_();
  }

  /** Writes what {@link JvmKernel#idle} does. */
  abstract void idle();

  /** Writes the loops over the box. */
  abstract void loops();

  /** Returns a new slot that holds an entry of the box. */
  final int bound(int position) {
    int slot = newSlot(TypeKind.INT);
    code.aload(BOX).loadConstant(position).iaload().istore(slot);
    return slot;
  }

  final void loop(int dimension, int fromSlot, int limitSlot, Runnable body) {
    code.iload(fromSlot);
    count(program.indices().get(dimension), () -> code.iload(limitSlot), code::iconst_1, body);
  }

  /** Writes a loop over all of one dimension of the box. */
  final void loop(int dimension, Runnable body) {
    loop(dimension, bound(2 * dimension), bound(2 * dimension + 1), body);
  }

  /** Pops the stack into a new slot, which stands for the memory from now on. */
  final void hold(Memory memory) {
    int slot = newSlot(TypeKind.REFERENCE);
    memorySlots.put(memory, slot);
    code.astore(slot);
  }

  final boolean holds(Memory memory) {
    return memorySlots.containsKey(memory);
  }

  final void pushMemory(Memory memory) {
    code.aload(Objects.requireNonNull(memorySlots.get(memory)));
  }

  private void readArgument(Reg reg, int position) {
    code.aload(ARGUMENTS).loadConstant(position).laload();
    if (reg.type().isFloating()) {
      code.invokestatic(CD_Double, "longBitsToDouble", MethodTypeDesc.of(CD_double, CD_long));
    }
    code.conversion(reg.type().isFloating() ? TypeKind.DOUBLE : TypeKind.LONG, kind(reg.type()));
    define(reg);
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
    pushMemory(memory);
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
