package org.tornadolinalg.internal.jvm;

import static java.lang.constant.ConstantDescs.CD_Double;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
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
  private static final ClassDesc LAYOUT = ClassDesc.of("java.lang.foreign.ValueLayout");

  private final JvmLowering lowering;
  private final Map<Memory, Integer> memorySlots = new HashMap<>();

  JvmEmitter(JvmLowering lowering, CodeBuilder code) {
    super(lowering.program(), code, BOX + 1);
    this.lowering = lowering;
  }

  void runMethod() {
    program.parameters().forEach(this::readArgument);
    for (Memory.Global buffer : program.buffers()) {
      code.aload(BUFFERS).loadConstant(buffer.index()).aaload();
      if (program.isGrouped()) {
        code.dup()
            .aload(0)
            .swap()
            .putfield(lowering.self(), buffer.toString(), JvmLowering.SEGMENT);
      }
      hold(buffer);
    }
    program.locals().forEach(this::holdField);
    nest(program.isGrouped() ? List.of(List.of(), program.body()) : LoopNest.levels(program), 0);
    code.return_();
  }

  void phaseMethod(Stmt phase) {
    List<Stmt> statements = Stmt.flatten(phase.body());
    statements.stream().flatMap(s -> s.touches().stream()).distinct().forEach(this::holdField);
    Set<Reg> captured = lowering.captured(phase);
    for (Reg reg : captured) {
      if (!reg.perItem()) {
        getField(reg);
        define(reg);
      }
    }
    List<Reg> own = captured.stream().filter(Reg::perItem).toList();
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
    levels.get(depth).forEach(this::statement);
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
    code.aload(0).getfield(lowering.self(), memory.toString(), JvmLowering.fieldType(memory));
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
    code.aload(0).invokevirtual(lowering.self(), lowering.methodOf(phase), MTD_void);
  }

  @Override
  protected void load(Stmt.Load load) {
    DType type = load.memory().type();
    pushAddress(load.memory(), load.index());
    if (load.memory() instanceof Memory.Local) {
      code.arrayLoad(kind(type));
    } else {
      MethodTypeDesc get = MethodTypeDesc.of(stored(type).upperBound(), layout(type), CD_long);
      code.invokeinterface(JvmLowering.SEGMENT, "getAtIndex", get);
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
      ClassDesc number = stored(type).upperBound();
      MethodTypeDesc set = MethodTypeDesc.of(CD_void, layout(type), CD_long, number);
      code.invokeinterface(JvmLowering.SEGMENT, "setAtIndex", set);
    }
  }

  private void pushAddress(Memory memory, Reg index) {
    code.aload(Objects.requireNonNull(memorySlots.get(memory)));
    if (memory instanceof Memory.Local) {
      push(index);
      return;
    }
    TypeKind kind = stored(memory.type());
    String name = "JAVA_" + kind + (kind == TypeKind.BYTE ? "" : "_UNALIGNED");
    code.getstatic(LAYOUT, name, layout(memory.type()));
    push(index);
    code.i2l();
  }

  private static TypeKind stored(DType type) {
    return type == DType.BOOL ? TypeKind.BYTE : kind(type);
  }

  private static ClassDesc layout(DType type) {
    return LAYOUT.nested(
        switch (type) {
          case F32 -> "OfFloat";
          case F64 -> "OfDouble";
          case I32 -> "OfInt";
          case I64 -> "OfLong";
          default -> "OfByte";
        });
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
