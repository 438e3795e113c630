package org.tornadolinalg.internal.kernel.lower;

import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.Collections;
import java.util.Locale;
import org.tornadolinalg.internal.kernel.tree.Op;

/** The JVM's names for the tree's operations, which the names of {@link Op} follow. */
public final class Instructions {
  private Instructions() {}

  /** Returns the instruction for an arithmetic operation, such as {@code DADD}. */
  public static OperatorInstruction arithmetic(Op op, TypeKind kind) {
    return OperatorInstruction.of(Opcode.valueOf(kind.name().charAt(0) + op.name()));
  }

  /** Returns a function's name in {@link Math}. */
  public static String functionName(Op op) {
    return op.name().toLowerCase(Locale.ROOT);
  }

  /** Returns the type of a function whose arguments and result are of one kind. */
  public static MethodTypeDesc functionType(TypeKind kind, int arity) {
    ClassDesc type = kind.upperBound();
    return MethodTypeDesc.of(type, Collections.nCopies(arity, type));
  }
}
