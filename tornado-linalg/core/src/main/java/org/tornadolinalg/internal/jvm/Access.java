package org.tornadolinalg.internal.jvm;

import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lower.Emitter;

/** How a lowered kernel reaches an operand's memory. Either way a stray index throws. */
enum Access {
  /**
   * Through a NIO buffer. Beside a segment it is ten times as fast until HotSpot has optimised the
   * kernel, and up to twice as fast afterwards; but it ends at 2 GB.
   */
  BUFFER {
    @Override
    Object view(MemorySegment memory, DType type) {
      ByteBuffer bytes = memory.asByteBuffer().order(ByteOrder.nativeOrder());
      return switch (type) {
        case F32 -> bytes.asFloatBuffer();
        case F64 -> bytes.asDoubleBuffer();
        case I32 -> bytes.asIntBuffer();
        case I64 -> bytes.asLongBuffer();
        default -> bytes;
      };
    }

    @Override
    ClassDesc viewType(DType type) {
      return ClassDesc.of("java.nio", numberName(type).concat("Buffer"));
    }

    @Override
    void address(CodeBuilder code, DType type) {
      // The index is the address.
    }

    @Override
    void load(CodeBuilder code, DType type) {
      code.invokevirtual(viewType(type), "get", MethodTypeDesc.of(number(type), CD_int));
    }

    @Override
    void store(CodeBuilder code, DType type) {
      ClassDesc view = viewType(type);
      code.invokevirtual(view, "put", MethodTypeDesc.of(view, CD_int, number(type))).pop();
    }
  },

  /** Through a memory segment, of any size. */
  SEGMENT {
    @Override
    Object view(MemorySegment memory, DType type) {
      return memory;
    }

    @Override
    ClassDesc viewType(DType type) {
      return ClassDesc.of("java.lang.foreign.MemorySegment");
    }

    @Override
    void address(CodeBuilder code, DType type) {
      String name = type == DType.BOOL ? "JAVA_BYTE" : "JAVA_" + Emitter.kind(type) + "_UNALIGNED";
      code.getstatic(LAYOUT, name, layout(type)).swap().i2l();
    }

    @Override
    void load(CodeBuilder code, DType type) {
      MethodTypeDesc get = MethodTypeDesc.of(number(type), layout(type), CD_long);
      code.invokeinterface(viewType(type), "getAtIndex", get);
    }

    @Override
    void store(CodeBuilder code, DType type) {
      MethodTypeDesc set = MethodTypeDesc.of(CD_void, layout(type), CD_long, number(type));
      code.invokeinterface(viewType(type), "setAtIndex", set);
    }
  };

  private static final ClassDesc LAYOUT = ClassDesc.of("java.lang.foreign.ValueLayout");

  /** Returns the most bytes that {@link #BUFFER} reaches. Tests lower it with a property. */
  static long largestBuffer() {
    return Long.getLong("tornadolinalg.jvm.largestBuffer", Integer.MAX_VALUE - 8);
  }

  /** Returns what a launch passes for memory that holds numbers of a real type. */
  abstract Object view(MemorySegment memory, DType type);

  abstract ClassDesc viewType(DType type);

  /** Turns the index on the stack, above a view, into what a load or a store takes. */
  abstract void address(CodeBuilder code, DType type);

  abstract void load(CodeBuilder code, DType type);

  abstract void store(CodeBuilder code, DType type);

  private static ClassDesc number(DType type) {
    return (type == DType.BOOL ? TypeKind.BYTE : Emitter.kind(type)).upperBound();
  }

  private static ClassDesc layout(DType type) {
    return LAYOUT.nested("Of" + numberName(type));
  }

  private static String numberName(DType type) {
    return switch (type) {
      case F32 -> "Float";
      case F64 -> "Double";
      case I32 -> "Int";
      case I64 -> "Long";
      default -> "Byte";
    };
  }
}
