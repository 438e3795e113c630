package org.tornadolinalg.internal.jvm.loops;

import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_float;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;

import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.Locale;
import java.util.function.UnaryOperator;

/**
 * What a {@link LockstepLoop} is written with. A cell holds one number of each lane's matrix. Every
 * lane takes the same steps, so a decision is a choice between two values.
 */
final class Lockstep extends ShortLoops {
  private static final ClassDesc MASK = ClassDesc.of(VectorApi.MODULE, "VectorMask");

  /** The order of the matrices. */
  final Index n;

  /** The cells from one line of the matrix to the next. */
  final Index pitch;

  final Value zero;
  final Value one;
  final double epsilon;
  private final Memory cells;
  private final int lanes;

  /** The outcome of a comparison in each lane. */
  record Condition(int slot) {}

  Lockstep(LoopCode k, Memory cells, Index n, Index pitch) {
    super(k, n);
    this.cells = cells.at(Index.ZERO);
    this.n = n;
    this.pitch = pitch;
    lanes = k.lanes;
    zero = constant(0);
    one = constant(1);
    epsilon = k.single ? Math.ulp(1f) : Math.ulp(1.0);
  }

  /** Returns the first cell of a line. */
  Index line(Index number) {
    return k.product(number, pitch).plus(LockstepLoop.FIRST_LINE);
  }

  Value get(Index cell) {
    return k.load(cells.plus(cell.times(lanes)), lanes);
  }

  Value get(int cell) {
    return get(Index.of(cell));
  }

  void set(Index cell, Value value) {
    k.store(cells.plus(cell.times(lanes)), value);
  }

  void set(int cell, Value value) {
    set(Index.of(cell), value);
  }

  Value constant(double value) {
    return variable(k.constant(value));
  }

  /** Returns a power of two, by the precision. */
  Value power(int single, int twice) {
    return constant(Math.scalb(1.0, k.single ? single : twice));
  }

  Value number(Index integer) {
    integer.push(code, TypeKind.INT);
    code.conversion(TypeKind.INT, k.kind);
    return variable(k.keep(1));
  }

  Value variable(Value first) {
    k.push(first, lanes);
    return k.keep(lanes);
  }

  Value negated(Value a) {
    k.push(a, lanes);
    if (lanes > 1) {
      code.invokevirtual(k.vector, "neg", MethodTypeDesc.of(k.vector));
    } else if (k.single) {
      code.fneg();
    } else {
      code.dneg();
    }
    return k.keep(lanes);
  }

  Value sqrt(Value a) {
    k.push(a, lanes);
    if (lanes > 1) {
      code.invokevirtual(k.vector, "sqrt", MethodTypeDesc.of(k.vector));
    } else {
      code.conversion(k.kind, TypeKind.DOUBLE)
          .invokestatic(Arithmetic.MATH, "sqrt", MethodTypeDesc.of(CD_double, CD_double))
          .conversion(TypeKind.DOUBLE, k.kind);
    }
    return k.keep(lanes);
  }

  /** Returns {@code sum + a·b}. */
  Value plusProduct(Value sum, Value a, Value b) {
    return k.addProduct(variable(sum), a, b);
  }

  /** Returns the power of two that takes a normal size to [1, 2); for the very largest, 0. */
  Value toUnit(Value size) {
    Value power = bitwise("and", size, constant(Double.POSITIVE_INFINITY));
    return bitwise("sub", power(Float.MAX_EXPONENT, Double.MAX_EXPONENT), power);
  }

  /** Takes {@code and} or {@code sub} of the bits of two numbers. */
  private Value bitwise(String method, Value a, Value b) {
    ClassDesc integers = ClassDesc.of(VectorApi.MODULE, k.single ? "IntVector" : "LongVector");
    ClassDesc box = ClassDesc.of(k.single ? "java.lang.Float" : "java.lang.Double");
    ClassDesc number = k.single ? CD_float : CD_double;
    ClassDesc bits = k.single ? CD_int : CD_long;
    for (Value operand : new Value[] {a, b}) {
      k.push(operand, lanes);
      if (lanes > 1) {
        code.invokevirtual(k.vector, "viewAsIntegralLanes", MethodTypeDesc.of(integers));
      } else {
        String name = k.single ? "floatToRawIntBits" : "doubleToRawLongBits";
        code.invokestatic(box, name, MethodTypeDesc.of(bits, number));
      }
    }
    if (lanes > 1) {
      code.invokevirtual(integers, method, MethodTypeDesc.of(integers, Arithmetic.ANY_VECTOR))
          .invokevirtual(integers, "viewAsFloatingLanes", MethodTypeDesc.of(k.vector));
    } else {
      String instruction = (k.single ? "I" : "L") + method.toUpperCase(Locale.ROOT);
      String name = k.single ? "intBitsToFloat" : "longBitsToDouble";
      code.with(OperatorInstruction.of(Opcode.valueOf(instruction)))
          .invokestatic(box, name, MethodTypeDesc.of(number, bits));
    }
    return k.keep(lanes);
  }

  /** Is false where either is NaN. */
  Condition less(Value a, Value b) {
    k.push(a, lanes);
    k.push(b, lanes);
    if (lanes > 1) {
      code.invokevirtual(k.vector, "lt", MethodTypeDesc.of(MASK, Arithmetic.ANY_VECTOR));
    } else {
      Label otherwise = code.newLabel();
      Label done = code.newLabel();
      (k.single ? code.fcmpg() : code.dcmpg()).ifge(otherwise).iconst_1().goto_(done);
      code.labelBinding(otherwise).iconst_0().labelBinding(done);
    }
    TypeKind kind = lanes > 1 ? TypeKind.REFERENCE : TypeKind.INT;
    int slot = code.allocateLocal(kind);
    code.storeLocal(kind, slot);
    return new Condition(slot);
  }

  Value choose(Condition condition, Value ifTrue, Value ifFalse) {
    if (lanes > 1) {
      code.aload(ifFalse.slot()).aload(ifTrue.slot()).aload(condition.slot);
      code.invokevirtual(
          k.vector, "blend", MethodTypeDesc.of(k.vector, Arithmetic.ANY_VECTOR, MASK));
      return k.keep(lanes);
    }
    Value chosen = variable(ifFalse);
    Label done = code.newLabel();
    jumpUnlessAny(condition, done);
    k.assign(chosen, ifTrue);
    code.labelBinding(done);
    return chosen;
  }

  /** Changes a variable in the lanes where a condition holds. */
  void assignIf(Condition condition, Value variable, Value value) {
    k.assign(variable, choose(condition, value, variable));
  }

  void jumpUnlessAny(Condition condition, Label target) {
    if (lanes > 1) {
      code.aload(condition.slot).invokevirtual(MASK, "anyTrue", MethodTypeDesc.of(CD_boolean));
    } else {
      code.iload(condition.slot);
    }
    code.ifeq(target);
  }

  /** Gives up on each matrix for which {@code a < b} does not hold. */
  void require(Value a, Value b) {
    set(LockstepLoop.GIVEN_UP, choose(less(a, b), get(LockstepLoop.GIVEN_UP), one));
  }

  /**
   * Exchanges a line with the first one, from there on, whose entry in some column has the largest
   * key. Each lane has its own, so the numbers move singly.
   */
  void bringUpLargest(Index number, Index column, UnaryOperator<Value> key) {
    Index first = line(number);
    Value best = key.apply(get(first.plus(column)));
    Value distance = variable(zero);
    Value chosen = variable(zero);
    Value step = number(pitch);
    loop(
        first.plus(column).plus(pitch),
        line(n),
        pitch,
        cell -> {
          Value size = key.apply(get(cell));
          Condition better = less(best, size);
          k.assign(distance, k.plus(distance, step));
          assignIf(better, chosen, distance);
          assignIf(better, best, size);
        });
    set(LockstepLoop.SPARE, chosen);
    Index[] others = new Index[lanes];
    for (int lane = 0; lane < lanes; lane++) {
      k.push(k.load(cells.plus(LockstepLoop.SPARE * lanes + lane), 1), 1);
      code.conversion(k.kind, TypeKind.INT);
      others[lane] = k.variable(k.keepIndex(TypeKind.INT).times(lanes).plus(lane));
    }
    loop(
        first.times(lanes),
        first.plus(pitch).times(lanes),
        lanes,
        at -> {
          for (int lane = 0; lane < lanes; lane++) {
            Memory here = cells.plus(at).plus(lane);
            Memory there = cells.plus(at).plus(others[lane]);
            Value held = k.load(here, 1);
            k.store(here, k.load(there, 1));
            k.store(there, held);
          }
        });
  }
}
