package org.tornadolinalg.internal.jvm;

import static java.lang.constant.ConstantDescs.CD_Double;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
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
  static final String ARGUMENTS_FIELD = "arguments";
  private static final int BUFFERS = 1;
  private static final int ARGUMENTS = 2;
  private static final int BOX = 3;

  final JvmLowering lowering;
  private final Map<Memory, Integer> memorySlots = new HashMap<>();

  /** The part of an outline that this method is, if any. */
  private Outline.@Nullable Part part;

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
    if (lowering.isOutlined()) {
      code.aload(0)
          .aload(ARGUMENTS)
          .putfield(lowering.self(), ARGUMENTS_FIELD, CD_long.arrayType());
    } else {
      program.parameters().forEach(this::readArgument);
    }
    for (Memory.Global buffer : program.buffers()) {
      code.aload(BUFFERS).loadConstant(buffer.index()).aaload();
      code.checkcast(lowering.fieldType(buffer));
      hold(buffer);
      if (program.isGrouped() || lowering.isOutlined()) {
        code.aload(0);
        pushMemory(buffer);
        code.putfield(lowering.self(), buffer.toString(), lowering.fieldType(buffer));
      }
    }
    loops();
    code.return_();
  }

  final void partMethod(Outline.Part written) {
    part = written;
    holdMemoryOf(written.statements());
    block(written.statements());
    code.return_();
  }

  @Override
  protected final void block(List<Stmt> statements) {
    scoped(() -> write(statements));
  }

  /** Writes statements whose registers stay visible; in an outline, as calls of parts. */
  final void write(List<Stmt> statements) {
    boolean divides = lowering.isOutlined() && part == null;
    int next = 0;
    while (next < statements.size()) {
      int count = divides ? Outline.fitting(statements.subList(next, statements.size())) : 0;
      if (count == 0) {
        statement(statements.get(next++));
      } else {
        String name = lowering.outline().add(statements.subList(next, next + count)).name();
        code.aload(0).invokevirtual(lowering.self(), name, MTD_void);
        next += count;
      }
    }
  }

  private boolean livesInField(Reg reg) {
    return lowering.isOutlined()
        && !program.constants().containsKey(reg)
        && (part == null || !part.confined().contains(reg));
  }

  @Override
  protected final void define(Reg reg) {
    if (livesInField(reg)) {
      pop(reg);
    } else {
      super.define(reg);
    }
  }

  @Override
  protected final void pop(Reg reg) {
    if (!livesInField(reg)) {
      super.pop(reg);
      return;
    }
    lowering.outline().fields.add(reg);
    code.aload(0);
    if (kind(reg.type()).slotSize() == 2) {
      code.dup_x2().pop();
    } else {
      code.swap();
    }
    code.putfield(lowering.self(), Outline.fieldOf(reg), kind(reg.type()).upperBound());
  }

  @Override
  protected final void push(Reg reg) {
    Integer position = program.parameters().get(reg);
    if (!livesInField(reg)) {
      super.push(reg);
    } else if (position != null) {
      code.aload(0).getfield(lowering.self(), ARGUMENTS_FIELD, CD_long.arrayType());
      decodeArgument(reg, position);
    } else {
      code.aload(0).getfield(lowering.self(), Outline.fieldOf(reg), kind(reg.type()).upperBound());
    }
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

  final void holdField(Memory memory) {
    code.aload(0).getfield(lowering.self(), memory.toString(), lowering.fieldType(memory));
    hold(memory);
  }

  /** Fetches from its field each memory that some statements touch. */
  final void holdMemoryOf(List<Stmt> statements) {
    for (Stmt statement : Stmt.flatten(statements)) {
      for (Memory memory : statement.touches()) {
        if (!memorySlots.containsKey(memory)) {
          holdField(memory);
        }
      }
    }
  }

  final void pushMemory(Memory memory) {
    code.aload(Objects.requireNonNull(memorySlots.get(memory)));
  }

  private void readArgument(Reg reg, int position) {
    code.aload(ARGUMENTS);
    decodeArgument(reg, position);
    define(reg);
  }

  /** Replaces the array of arguments, on the stack, with one of them. */
  private void decodeArgument(Reg reg, int position) {
    code.loadConstant(position).laload();
    if (reg.type().isFloating()) {
      code.invokestatic(CD_Double, "longBitsToDouble", MethodTypeDesc.of(CD_double, CD_long));
    }
    code.conversion(reg.type().isFloating() ? TypeKind.DOUBLE : TypeKind.LONG, kind(reg.type()));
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
    ClassDesc owner = let.op() == Op.EXP ? ClassDesc.of(Exponential.class.getName()) : MATH;
    code.invokestatic(owner, Instructions.functionName(let.op()), type);
    code.conversion(working, kind);
  }
}
