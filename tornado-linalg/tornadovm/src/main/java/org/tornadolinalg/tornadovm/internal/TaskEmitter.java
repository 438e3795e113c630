package org.tornadolinalg.tornadovm.internal;

import static java.lang.constant.ConstantDescs.CD_Integer;
import static java.lang.constant.ConstantDescs.CD_byte;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.MTD_void;
import static org.tornadolinalg.DType.I32;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lower.Emitter;
import org.tornadolinalg.internal.kernel.lower.Instructions;
import org.tornadolinalg.internal.kernel.tree.Memory;
import org.tornadolinalg.internal.kernel.tree.Op;
import org.tornadolinalg.internal.kernel.tree.Reg;
import org.tornadolinalg.internal.kernel.tree.Stmt;

/**
 * Writes a kernel as a {@code KernelContext} method, round TornadoVM's miscompilations.
 *
 * <p>Most of those begin when its optimiser learns something about a value and picks a form that
 * the code generator prints wrongly. So such values are hidden: combined with a 0 or a 1 that is
 * known only at run time.
 */
final class TaskEmitter extends Emitter {
  static final ClassDesc CONTEXT = ClassDesc.of("uk.ac.manchester.tornado.api.KernelContext");
  private static final ClassDesc MATH =
      ClassDesc.of("uk.ac.manchester.tornado.api.math.TornadoMath");
  private static final int LEDGER = 1;
  private static final int FIRST_NUMBERS = 2;

  private final TaskLayout layout;
  private final int zero = newSlot(TypeKind.INT);
  private final int otherZero = newSlot(TypeKind.INT);
  private final int floatOne = newSlot(TypeKind.FLOAT);
  private final int doubleOne = newSlot(TypeKind.DOUBLE);
  private final List<Integer> localSlots = new ArrayList<>();
  private final List<Integer> baseSlots = new ArrayList<>();
  private final Set<Reg> computed = new HashSet<>();
  private final Set<Reg> varying;
  private final Set<Reg> unfusable;
  private boolean uniform;

  TaskEmitter(TaskLayout layout, CodeBuilder code, int parameters) {
    super(layout.program(), code, parameters);
    this.layout = layout;
    varying = ItemDependence.of(program);
    unfusable = Contractions.forbidden(program);
  }

  void method() {
    program.locals().forEach(this::allocate);
    countLaunch();
    Label end = code.newLabel();
    if (program.isGrouped()) {
      code.iconst_0();
    } else {
      pushContext("globalIdx");
    }
    // Until the ledger is pointed at the device's, its gate is 0 and no item runs.
    pushNumber(I32, TaskLayout.COUNT);
    code.aload(LEDGER).loadConstant(Ledger.GATE);
    get(I32);
    code.imul().if_icmpge(end);
    readNumbers();
    defineIndices();
    uniform = program.isGrouped();
    if (uniform) {
      uniformBlock(program.body(), false);
      addStamps();
      // Barriers stand inside the gate's branch. Unless one also ends it, PoCL sends every item of
      // the last phase the way that item 0 goes.
      code.aload(0).invokevirtual(CONTEXT, "localBarrier", MTD_void);
    } else {
      block(program.body());
      addStamps();
    }
    code.labelBinding(end).return_();
  }

  private void allocate(Memory.Local local) {
    TypeKind kind = kind(local.type());
    String name = kind.upperBound().displayName();
    String method =
        "allocate" + Character.toUpperCase(name.charAt(0)) + name.substring(1) + "LocalArray";
    localSlots.add(newSlot(TypeKind.REFERENCE));
    code.aload(0).loadConstant(local.size());
    code.invokevirtual(CONTEXT, method, MethodTypeDesc.of(kind.upperBound().arrayType(), CD_int));
    code.astore(localSlots.getLast());
  }

  private void countLaunch() {
    Label counted = code.newLabel();
    pushContext("groupIdx");
    pushContext("localIdx");
    code.ior().ifne(counted);
    code.aload(LEDGER).loadConstant(Ledger.LAUNCHES).aload(LEDGER).loadConstant(Ledger.LAUNCHES);
    get(I32);
    code.iconst_1().iadd();
    set(I32);
    pretendToReadOutputs(counted);
    code.labelBinding(counted);
  }

  /** The last item does so as it ends, so that a kernel that was stopped midway is missed. */
  private void addStamps() {
    Label done = code.newLabel();
    pushContext(program.isGrouped() ? "groupIdx" : "globalIdx");
    code.iconst_1().iadd();
    pushNumber(I32, TaskLayout.COUNT);
    code.ixor();
    if (program.isGrouped()) {
      pushContext("localIdx");
      code.ior();
    }
    code.iload(zero).if_icmpne(done);
    code.aload(LEDGER).loadConstant(Ledger.TASK_STAMPS).dup2();
    get(I32);
    for (DType type : layout.numberTypes()) {
      pushNumber(type, TaskLayout.STAMP);
      code.conversion(kind(type), TypeKind.INT).iadd();
    }
    set(I32);
    code.labelBinding(done);
  }

  /**
   * Reads each output in a branch that is never taken. TornadoVM does not upload an array that a
   * task only writes, so that the rest of it would be lost where the array is an application's own.
   */
  private void pretendToReadOutputs(Label end) {
    pushNumber(I32, 0);
    code.ifeq(end);
    for (int slot = 0; slot < layout.slotTypes().size(); slot++) {
      if (layout.isWritten(slot)) {
        code.aload(parameterOf(slot)).iconst_1().aload(parameterOf(slot)).iconst_0();
        get(layout.slotTypes().get(slot));
        set(layout.slotTypes().get(slot));
      }
    }
  }

  private int parameterOf(int slot) {
    return FIRST_NUMBERS + layout.numberTypes().size() + slot;
  }

  private void readNumbers() {
    for (DType type : layout.numberTypes()) {
      if (type != DType.I64) {
        pushNumber(type, 0);
        code.storeLocal(kind(type), neutralSlot(type));
      }
      int position = layout.firstNumber(type);
      for (Reg reg : layout.numbers(type)) {
        pushNumber(type, position++);
        define(reg);
      }
    }
    code.iload(zero).iconst_1().ishr().istore(otherZero);
    for (Memory.Global buffer : program.buffers()) {
      baseSlots.add(newSlot(TypeKind.INT));
      pushNumber(I32, layout.firstBase() + buffer.index());
      code.istore(baseSlots.getLast());
    }
  }

  private void defineIndices() {
    List<Reg> indices = program.indices();
    if (program.isGrouped()) {
      pushContext("localIdx");
      define(indices.getLast());
      pushContext("groupIdx");
    } else {
      pushContext("globalIdx");
      for (int d = indices.size() - 1; d > 0; d--) {
        pushNumber(I32, TaskLayout.FIRST_EXTENT + d);
        code.dup2().irem();
        define(indices.get(d));
        code.idiv();
      }
    }
    define(indices.getFirst());
  }

  @Override
  protected void block(List<Stmt> statements) {
    if (uniform && statements.stream().anyMatch(TaskEmitter::holdsPhase)) {
      scoped(() -> uniformBlock(statements, true));
    } else {
      super.block(statements);
    }
  }

  /** Puts barriers after each phase, and after each run of the group's own loads before one. */
  private void uniformBlock(List<Stmt> statements, boolean repeats) {
    List<Stmt> unfenced = new ArrayList<>();
    for (Stmt statement : statements) {
      if (holdsPhase(statement) || (!unfenced.isEmpty() && holdsPhase(unfenced.getLast()))) {
        fence(unfenced);
      }
      statement(statement);
      if (statement instanceof Stmt.Phase || !holdsPhase(statement)) {
        unfenced.add(statement);
      }
    }
    if (repeats) {
      fence(unfenced);
    }
  }

  private void fence(List<Stmt> unfenced) {
    List<Memory> touched =
        Stmt.flatten(unfenced).stream().flatMap(s -> s.touches().stream()).toList();
    if (touched.stream().anyMatch(Memory.Local.class::isInstance)) {
      code.aload(0).invokevirtual(CONTEXT, "localBarrier", MTD_void);
    }
    if (touched.stream().anyMatch(m -> m instanceof Memory.Global && layout.isWritten(m))) {
      code.aload(0).invokevirtual(CONTEXT, "globalBarrier", MTD_void);
    }
    unfenced.clear();
  }

  private static boolean holdsPhase(Stmt statement) {
    return statement instanceof Stmt.Phase
        || statement.body().stream().anyMatch(TaskEmitter::holdsPhase);
  }

  @Override
  protected void phase(Stmt.Phase phase) {
    uniform = false;
    block(phase.body());
    uniform = true;
  }

  /**
   * PoCL takes a loop that all items enter for one that they all leave together, and keeps one copy
   * of its variables. So where their counts may differ, the start is made to depend on the item.
   */
  @Override
  protected void pushStart(Stmt.Loop loop) {
    push(loop.from());
    if (varying.contains(loop.index())) {
      push(program.indices().getLast());
      code.iload(otherZero).iand().ixor();
    }
  }

  @Override
  protected void let(Stmt.Let let) {
    super.let(let);
    if (unfusable.contains(let.target())) {
      // Only the hidden factor of 1 is then left for a driver to fuse with a sum.
      push(let.target());
      hide(let.target().type());
      pop(let.target());
    }
    if (let.op() == Op.ADD || let.op() == Op.SUB || let.op() == Op.MUL) {
      computed.add(let.target());
    }
  }

  /**
   * At a loop's end TornadoVM copies its variables one after another, so that one copied from
   * another sees the new value. A hidden value is never a plain copy.
   */
  @Override
  protected void assign(Stmt.Assign assign) {
    push(assign.value());
    if (!assign.value().type().isFloating() || !computed.contains(assign.value())) {
      hide(assign.value().type());
    }
    pop(assign.variable());
  }

  /** Tests against the hidden zero, so that no two branches merge into an unsigned comparison. */
  @Override
  protected void jumpUnless(Reg condition, Label target) {
    push(condition);
    code.iload(zero).if_icmpeq(target);
  }

  @Override
  protected void pushArgument(Stmt.Let let, int position) {
    Reg argument = let.args().get(position);
    push(argument);
    boolean hidden =
        switch (let.op()) {
          // This may turn into >>>, which is printed as >>, or into an unsigned test.
          case AND -> position == 1;
          // So may these; and a C compiler would assume that their operands had not wrapped round.
          case DIV, REM, SHR, LESS, EQUAL -> true;
          // Folding could make a floating constant, and NaN cannot be printed.
          case CONVERT -> true;
          default -> false;
        };
    if (hidden && !argument.type().isFloating()) {
      hide(argument.type());
      if (let.op() != Op.AND && !program.constants().containsKey(argument)) {
        seal(argument.type());
      }
    }
  }

  /** Two hidings cancel, and would bare a sum that has wrapped round. An OR does not cancel. */
  private void seal(DType type) {
    code.iload(otherZero);
    if (type == DType.I64) {
      code.i2l();
    }
    code.with(Instructions.arithmetic(Op.OR, kind(type)));
  }

  private void hide(DType type) {
    code.loadLocal(type.isFloating() ? kind(type) : TypeKind.INT, neutralSlot(type));
    if (type == DType.I64) {
      code.i2l();
    }
    code.with(Instructions.arithmetic(type.isFloating() ? Op.MUL : Op.XOR, kind(type)));
  }

  private int neutralSlot(DType type) {
    return switch (type) {
      case F32 -> floatOne;
      case F64 -> doubleOne;
      default -> zero;
    };
  }

  @Override
  protected void load(Stmt.Load load) {
    pushAddress(load.memory(), load.index());
    if (load.memory() instanceof Memory.Local) {
      code.arrayLoad(kind(load.memory().type()));
    } else {
      get(load.memory().type());
    }
  }

  @Override
  protected void store(Stmt.Store store) {
    pushAddress(store.memory(), store.index());
    push(store.value());
    if (store.memory() instanceof Memory.Local) {
      code.arrayStore(kind(store.memory().type()));
    } else {
      set(store.memory().type());
    }
  }

  private void pushAddress(Memory memory, Reg index) {
    switch (memory) {
      // A local cell at a constant index would be stale after a barrier.
      case Memory.Local local -> code.aload(localSlots.get(local.index())).iload(zero);
      case Memory.Global buffer -> {
        code.aload(parameterOf(layout.slotOf(buffer.index())));
        code.iload(baseSlots.get(buffer.index()));
      }
    }
    push(index);
    code.iadd();
  }

  @Override
  protected void function(Stmt.Let let) {
    pushArguments(let);
    MethodTypeDesc type = Instructions.functionType(kind(let.target().type()), let.args().size());
    code.invokestatic(MATH, Instructions.functionName(let.op()), type);
  }

  private void pushContext(String field) {
    code.aload(0).getfield(CONTEXT, field, CD_Integer);
    code.invokevirtual(CD_Integer, "intValue", MethodTypeDesc.of(CD_int));
  }

  private void pushNumber(DType type, int position) {
    code.aload(FIRST_NUMBERS + layout.numberTypes().indexOf(type)).loadConstant(position);
    get(type);
  }

  private void get(DType type) {
    code.invokevirtual(NativeArrays.classOf(type), "get", MethodTypeDesc.of(element(type), CD_int));
  }

  private void set(DType type) {
    code.invokevirtual(
        NativeArrays.classOf(type), "set", MethodTypeDesc.of(CD_void, CD_int, element(type)));
  }

  private static ClassDesc element(DType type) {
    return type == DType.BOOL ? CD_byte : kind(type).upperBound();
  }
}
