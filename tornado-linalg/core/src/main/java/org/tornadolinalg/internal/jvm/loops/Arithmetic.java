package org.tornadolinalg.internal.jvm.loops;

import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;

/**
 * Emits loads, stores and arithmetic, on numbers or on vectors. A number that meets a vector stands
 * for a vector of its copies.
 */
class Arithmetic {
  static final ClassDesc SEGMENT = ClassDesc.of("java.lang.foreign.MemorySegment");
  private static final String API = VectorApi.MODULE + ".";
  private static final ClassDesc SPECIES = ClassDesc.of(API + "VectorSpecies");
  static final ClassDesc ANY_VECTOR = ClassDesc.of(API + "Vector");
  static final ClassDesc MATH = ClassDesc.of("java.lang.Math");
  private static final ClassDesc ORDER = ClassDesc.of("java.nio.ByteOrder");
  private static final ClassDesc LAYOUTS = ClassDesc.of("java.lang.foreign.ValueLayout");

  final CodeBuilder code;
  final boolean single;
  final TypeKind kind;
  private final ClassDesc number;
  final ClassDesc vector;
  private final ClassDesc layout;
  private final int bytes;

  Arithmetic(CodeBuilder code, boolean single) {
    this.code = code;
    this.single = single;
    kind = single ? TypeKind.FLOAT : TypeKind.DOUBLE;
    number = kind.upperBound();
    vector = ClassDesc.of(API + (single ? "FloatVector" : "DoubleVector"));
    layout = LAYOUTS.nested(single ? "OfFloat" : "OfDouble");
    bytes = single ? Float.BYTES : Double.BYTES;
  }

  final Value zero(int lanes) {
    if (lanes > 1) {
      species(vector, lanes).invokestatic(vector, "zero", MethodTypeDesc.of(vector, SPECIES));
    } else {
      code.dconst_0().conversion(TypeKind.DOUBLE, kind);
    }
    return keep(lanes);
  }

  final Value constant(double value) {
    code.loadConstant(value).conversion(TypeKind.DOUBLE, kind);
    return keep(1);
  }

  final Value load(Memory from, int lanes) {
    if (lanes > 1) {
      species(vector, lanes);
    }
    code.aload(from.slot());
    if (lanes > 1 && from.isNative()) {
      offset(from);
      order()
          .invokestatic(
              vector,
              "fromMemorySegment",
              MethodTypeDesc.of(vector, SPECIES, SEGMENT, CD_long, ORDER));
    } else if (lanes > 1) {
      offset(from)
          .invokestatic(
              vector, "fromArray", MethodTypeDesc.of(vector, SPECIES, number.arrayType(), CD_int));
    } else if (from.isNative()) {
      layout();
      offset(from).invokeinterface(SEGMENT, "get", MethodTypeDesc.of(number, layout, CD_long));
    } else {
      offset(from).arrayLoad(kind);
    }
    return keep(lanes);
  }

  /**
   * Loads one number into every lane. It goes as an integer, for which HotSpot uses one
   * instruction; a floating number takes a second, on a port that the multiply-adds need.
   */
  final Value loadToAllLanes(Memory from, int lanes) {
    if (lanes == 1) {
      return load(from, 1);
    }
    ClassDesc integers = ClassDesc.of(API + (single ? "IntVector" : "LongVector"));
    ClassDesc integer = single ? CD_int : CD_long;
    species(integers, lanes).aload(from.slot());
    offset(from)
        .arrayLoad(kind)
        .invokestatic(
            ClassDesc.of(single ? "java.lang.Float" : "java.lang.Double"),
            single ? "floatToRawIntBits" : "doubleToRawLongBits",
            MethodTypeDesc.of(integer, number))
        .invokestatic(integers, "broadcast", MethodTypeDesc.of(integers, SPECIES, integer))
        .invokevirtual(integers, "viewAsFloatingLanes", MethodTypeDesc.of(vector));
    return keep(lanes);
  }

  final void store(Memory to, Value value) {
    if (value.lanes() > 1) {
      code.aload(value.slot()).aload(to.slot());
      offset(to);
      if (to.isNative()) {
        order()
            .invokevirtual(
                vector, "intoMemorySegment", MethodTypeDesc.of(CD_void, SEGMENT, CD_long, ORDER));
      } else {
        code.invokevirtual(
            vector, "intoArray", MethodTypeDesc.of(CD_void, number.arrayType(), CD_int));
      }
      return;
    }
    code.aload(to.slot());
    if (to.isNative()) {
      layout();
      offset(to)
          .loadLocal(kind, value.slot())
          .invokeinterface(SEGMENT, "set", MethodTypeDesc.of(CD_void, layout, CD_long, number));
    } else {
      offset(to).loadLocal(kind, value.slot()).arrayStore(kind);
    }
  }

  final Value times(Value a, Value b) {
    return combine(a, b, "mul", single ? Opcode.FMUL : Opcode.DMUL);
  }

  final Value over(Value a, Value b) {
    return combine(a, b, "div", single ? Opcode.FDIV : Opcode.DDIV);
  }

  final Value plus(Value a, Value b) {
    return combine(a, b, "add", single ? Opcode.FADD : Opcode.DADD);
  }

  final Value minus(Value a, Value b) {
    return combine(a, b, "sub", single ? Opcode.FSUB : Opcode.DSUB);
  }

  /** Applies a function that {@link Math} and vectors both have by this name. */
  final Value call(String name, Value a, Value b) {
    push(a, a.lanes());
    push(b, a.lanes());
    if (a.lanes() > 1) {
      code.invokevirtual(vector, name, MethodTypeDesc.of(vector, ANY_VECTOR));
    } else {
      code.invokestatic(MATH, name, MethodTypeDesc.of(number, number, number));
    }
    return keep(a.lanes());
  }

  final Value abs(Value a) {
    push(a, a.lanes());
    if (a.lanes() > 1) {
      code.invokevirtual(vector, "abs", MethodTypeDesc.of(vector));
    } else {
      code.invokestatic(MATH, "abs", MethodTypeDesc.of(number, number));
    }
    return keep(a.lanes());
  }

  final void assign(Value variable, Value value) {
    push(value, variable.lanes());
    code.storeLocal(kindOf(variable.lanes()), variable.slot());
  }

  /** Adds {@code a·b} to a sum, fused where the processor can, and returns that same variable. */
  final Value addProduct(Value sum, Value a, Value b) {
    int lanes = sum.lanes();
    if (Fma.IN_HARDWARE) {
      push(a, lanes);
      push(b, lanes);
      push(sum, lanes);
      if (lanes > 1) {
        code.invokevirtual(vector, "fma", MethodTypeDesc.of(vector, ANY_VECTOR, ANY_VECTOR));
      } else {
        code.invokestatic(MATH, "fma", MethodTypeDesc.of(number, number, number, number));
      }
    } else {
      push(plus(times(a, b), sum), lanes);
    }
    code.storeLocal(kindOf(lanes), sum.slot());
    return sum;
  }

  /** Takes what is on the stack into a new variable. */
  final Value keep(int lanes) {
    int slot = code.allocateLocal(kindOf(lanes));
    code.storeLocal(kindOf(lanes), slot);
    return new Value(slot, lanes);
  }

  final Value combine(Value a, Value b, String method, Opcode instruction) {
    int lanes = Math.max(a.lanes(), b.lanes());
    push(a, lanes);
    push(b, lanes);
    if (lanes > 1) {
      code.invokevirtual(vector, method, MethodTypeDesc.of(vector, ANY_VECTOR));
    } else {
      code.with(OperatorInstruction.of(instruction));
    }
    return keep(lanes);
  }

  final void push(Value value, int lanes) {
    if (value.lanes() == lanes) {
      code.loadLocal(kindOf(lanes), value.slot());
    } else {
      species(vector, lanes)
          .loadLocal(kind, value.slot())
          .invokestatic(vector, "broadcast", MethodTypeDesc.of(vector, SPECIES, number));
    }
  }

  private TypeKind kindOf(int lanes) {
    return lanes > 1 ? TypeKind.REFERENCE : kind;
  }

  private CodeBuilder offset(Memory place) {
    if (place.isNative()) {
      place.start().times(bytes).push(code, TypeKind.LONG);
    } else {
      place.start().push(code, TypeKind.INT);
    }
    return code;
  }

  private CodeBuilder species(ClassDesc owner, int lanes) {
    return code.getstatic(owner, "SPECIES_" + lanes * bytes * Byte.SIZE, SPECIES);
  }

  private CodeBuilder order() {
    return code.invokestatic(ORDER, "nativeOrder", MethodTypeDesc.of(ORDER));
  }

  private void layout() {
    code.getstatic(LAYOUTS, single ? "JAVA_FLOAT_UNALIGNED" : "JAVA_DOUBLE_UNALIGNED", layout);
  }
}
