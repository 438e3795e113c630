package org.tornadolinalg.internal.kernel.lower;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.tree.Op;
import org.tornadolinalg.internal.kernel.tree.Program;
import org.tornadolinalg.internal.kernel.tree.Reg;
import org.tornadolinalg.internal.kernel.tree.Stmt;

/**
 * Writes statements into one method, each register a local variable. A device's subclass supplies
 * memory, phases and mathematical functions.
 */
public abstract class Emitter {
  protected final Program program;
  protected final CodeBuilder code;
  private final Map<Reg, Integer> slots = new HashMap<>();
  private int nextSlot;

  /** Starts in a method whose own parameters take the slots below {@code firstSlot}. */
  protected Emitter(Program program, CodeBuilder code, int firstSlot) {
    this.program = program;
    this.code = code;
    nextSlot = firstSlot;
  }

  /** Leaves the number on the stack. */
  protected abstract void load(Stmt.Load load);

  protected abstract void store(Stmt.Store store);

  protected abstract void phase(Stmt.Phase phase);

  /** Leaves the value of a mathematical function on the stack. */
  protected abstract void function(Stmt.Let let);

  /** Returns how the JVM holds a value of a real type. */
  public static TypeKind kind(DType type) {
    return switch (type) {
      case F32 -> TypeKind.FLOAT;
      case F64 -> TypeKind.DOUBLE;
      case I64 -> TypeKind.LONG;
      default -> TypeKind.INT;
    };
  }

  protected final int newSlot(TypeKind kind) {
    nextSlot += kind.slotSize();
    return nextSlot - kind.slotSize();
  }

  /** Pops the stack into a new register. */
  protected void define(Reg reg) {
    slots.put(reg, newSlot(kind(reg.type())));
    pop(reg);
  }

  protected void pop(Reg reg) {
    code.storeLocal(kind(reg.type()), Objects.requireNonNull(slots.get(reg)));
  }

  protected void push(Reg reg) {
    Integer slot = slots.get(reg);
    if (slot != null) {
      code.loadLocal(kind(reg.type()), slot);
      return;
    }
    long bits = Objects.requireNonNull(program.constants().get(reg));
    switch (reg.type()) {
      case F32 -> code.loadConstant((float) Double.longBitsToDouble(bits));
      case F64 -> code.loadConstant(Double.longBitsToDouble(bits));
      case I64 -> code.loadConstant(bits);
      default -> code.loadConstant((int) bits);
    }
  }

  /** Pushes an argument of an operation. */
  protected void pushArgument(Stmt.Let let, int position) {
    push(let.args().get(position));
  }

  /** Pushes the first value of a loop's index. */
  protected void pushStart(Stmt.Loop loop) {
    push(loop.from());
  }

  protected void jumpUnless(Reg condition, Label target) {
    push(condition);
    code.ifeq(target);
  }

  protected void assign(Stmt.Assign assign) {
    push(assign.value());
    pop(assign.variable());
  }

  protected void let(Stmt.Let let) {
    compute(let);
    define(let.target());
  }

  /** Writes a block, whose slots are free again after it. */
  protected void block(List<Stmt> statements) {
    scoped(() -> statements.forEach(this::statement));
  }

  protected final void scoped(Runnable body) {
    int firstSlot = nextSlot;
    body.run();
    nextSlot = firstSlot;
  }

  protected final void statement(Stmt statement) {
    switch (statement) {
      case Stmt.Let let -> let(let);
      case Stmt.Assign assign -> assign(assign);
      case Stmt.Load load -> {
        load(load);
        define(load.target());
      }
      case Stmt.Store store -> store(store);
      case Stmt.If branch -> {
        Label end = code.newLabel();
        jumpUnless(branch.condition(), end);
        block(branch.body());
        code.labelBinding(end);
      }
      case Stmt.Loop loop -> {
        pushStart(loop);
        count(
            loop.index(),
            () -> push(loop.limit()),
            () -> push(loop.step()),
            () -> block(loop.body()));
      }
      case Stmt.Phase phase -> phase(phase);
    }
  }

  /** Writes a counted loop that starts at the int on the stack. */
  protected final void count(Reg index, Runnable pushLimit, Runnable pushStep, Runnable body) {
    define(index);
    Label test = code.newBoundLabel();
    Label end = code.newLabel();
    push(index);
    pushLimit.run();
    code.if_icmpge(end);
    body.run();
    push(index);
    pushStep.run();
    code.iadd();
    pop(index);
    code.goto_(test).labelBinding(end);
  }

  private void compute(Stmt.Let let) {
    TypeKind kind = kind(let.args().getLast().type());
    switch (let.op()) {
      case COPY -> pushArgument(let, 0);
      case CONVERT -> {
        pushArgument(let, 0);
        code.conversion(kind, kind(let.target().type()));
      }
      case ADD, SUB, MUL, DIV, REM, NEG, AND, OR, XOR, SHL, SHR -> {
        pushArguments(let);
        code.with(Instructions.arithmetic(let.op(), kind(let.target().type())));
      }
      case LESS, EQUAL -> compare(let, kind);
      case SELECT -> {
        Label otherwise = code.newLabel();
        jumpUnless(let.args().getFirst(), otherwise);
        choose(otherwise, () -> pushArgument(let, 1), () -> pushArgument(let, 2));
      }
      default -> function(let);
    }
  }

  protected final void pushArguments(Stmt.Let let) {
    for (int position = 0; position < let.args().size(); position++) {
      pushArgument(let, position);
    }
  }

  private void compare(Stmt.Let let, TypeKind kind) {
    pushArguments(let);
    boolean less = let.op() == Op.LESS;
    Label otherwise = code.newLabel();
    switch (kind) {
      case LONG -> code.lcmp();
      case FLOAT -> code.fcmpg();
      case DOUBLE -> code.dcmpg();
      default -> code.branch(less ? Opcode.IF_ICMPGE : Opcode.IF_ICMPNE, otherwise);
    }
    if (kind != TypeKind.INT) {
      code.branch(less ? Opcode.IFGE : Opcode.IFNE, otherwise);
    }
    choose(otherwise, code::iconst_1, code::iconst_0);
  }

  private void choose(Label otherwise, Runnable pushFirst, Runnable pushSecond) {
    Label end = code.newLabel();
    pushFirst.run();
    code.goto_(end).labelBinding(otherwise);
    pushSecond.run();
    code.labelBinding(end);
  }
}
