package org.tornadolinalg.internal.jvm.loops;

import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_Object;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;

/** What a {@link Loop} writes itself with: its parameters, taken in order, and its control flow. */
final class LoopCode extends Arithmetic {
  /** Told a segment's class, HotSpot need not guess it from all the segments that it has seen. */
  static final Class<?> NATIVE_SEGMENT = MemorySegment.NULL.getClass();

  private static final ClassDesc SELF = ClassDesc.of(LoopCode.class.getName());
  private static final ClassDesc NUMBERS = ClassDesc.of(Numbers.class.getName());

  /** The numbers in a vector; 1 in plain code. */
  final int lanes;

  private final MethodTypeDesc signature;
  private int taken;

  /** The code for {@code lanes} numbers from position {@code i} on. */
  @FunctionalInterface
  interface Step {
    void write(Index i, int lanes);
  }

  /** The code that takes a running value past position {@code i} of a row. */
  @FunctionalInterface
  interface FoldStep {
    Value next(Value running, int row, Index i);
  }

  LoopCode(CodeBuilder code, MethodTypeDesc signature, boolean single, int lanes) {
    super(code, single);
    this.signature = signature;
    this.lanes = lanes;
  }

  /** Takes an {@code int} or a {@code long}. */
  Index index() {
    TypeKind type = TypeKind.from(signature.parameterType(taken));
    return Index.variable(code.parameterSlot(taken++), type);
  }

  /** Takes a {@code double}, rounded to the precision. */
  Value number() {
    code.dload(code.parameterSlot(taken++)).conversion(TypeKind.DOUBLE, kind);
    return keep(1);
  }

  /** Takes {@link Numbers} or a native segment, and a position in it. */
  Memory memory() {
    boolean isNative = signature.parameterType(taken).equals(SEGMENT);
    int slot = code.parameterSlot(taken++);
    code.aload(slot);
    if (!isNative) {
      return array().plus(index());
    }
    Label known = code.newLabel();
    code.invokevirtual(CD_Object, "getClass", MethodTypeDesc.of(CD_Class))
        .getstatic(SELF, "NATIVE_SEGMENT", CD_Class)
        .if_acmpeq(known)
        .aconst_null()
        .athrow()
        .labelBinding(known);
    return new Memory(slot, true, index());
  }

  /** Takes an array of {@link Numbers} and a position in it, and returns some from there on. */
  Memory[] arrays(int count) {
    int slot = code.parameterSlot(taken++);
    Index first = index();
    Memory[] arrays = new Memory[count];
    for (int i = 0; i < count; i++) {
      code.aload(slot);
      first.plus(i).push(code, TypeKind.INT);
      code.aaload();
      arrays[i] = array();
    }
    return arrays;
  }

  /** Returns a new variable that starts with a value. */
  Index variable(Index value) {
    value.push(code, value.kind());
    return keepIndex(value.kind());
  }

  /** Returns {@code a·b}, in the type of {@code b}. */
  Index product(Index a, Index b) {
    a.push(code, b.kind());
    b.push(code, b.kind());
    if (b.kind() == TypeKind.LONG) {
      code.lmul();
    } else {
      code.imul();
    }
    return keepIndex(b.kind());
  }

  /** Returns a count rounded down to a multiple of a power of two. */
  Index roundedDown(Index count, int multiple) {
    count.push(code, TypeKind.INT);
    code.loadConstant(-multiple).iand();
    return keepIndex(TypeKind.INT);
  }

  /** Adds to an {@code int} {@link #variable}. */
  void advance(Index variable, int step) {
    code.iinc(variable.slot(), step);
  }

  void loop(Index end, Consumer<Index> body) {
    loop(Index.ZERO, end, 1, body);
  }

  void loop(Index start, Index end, int step, Consumer<Index> body) {
    Index limit = variable(end);
    Index counter = variable(start);
    Label test = code.newBoundLabel();
    Label done = code.newLabel();
    code.iload(counter.slot()).iload(limit.slot()).if_icmpge(done);
    body.accept(counter);
    code.iinc(counter.slot(), step).goto_(test).labelBinding(done);
  }

  /** Covers {@code count} numbers with whole vectors, and then singly. */
  void sweep(Index count, Step step) {
    Index whole = roundedDown(count, lanes);
    loop(Index.ZERO, whole, lanes, i -> step.write(i, lanes));
    if (lanes > 1) {
      loop(whole, count, 1, i -> step.write(i, 1));
    }
  }

  /**
   * Sets {@code count} numbers, at least one vector's worth, with no scalar code. The last vector
   * may overlap the one before, so it is computed before anything is stored.
   */
  void fillByVectors(Memory target, Index count, Function<Index, Value> vectorAt) {
    Index last = count.plus(-lanes);
    Value end = vectorAt.apply(last);
    loop(Index.ZERO, last, lanes, i -> store(target.plus(i), vectorAt.apply(i)));
    store(target.plus(last), end);
  }

  /**
   * Folds four rows, each into {@code sums} running values that are kept in memory between calls.
   * Number {@code i} of a row goes to value {@code i} modulo their count, which divides {@code
   * end}.
   */
  void foldFourRows(Memory totals, int sums, Index end, boolean isShort, FoldStep step) {
    int vectors = Math.min(2, sums / lanes);
    loop(
        Index.ZERO,
        Index.of(sums),
        vectors * lanes,
        first -> {
          Value[] running = new Value[4 * vectors];
          for (int n = 0; n < running.length; n++) {
            running[n] = load(totals.plus(first).plus(n % 4 * sums + n / 4 * lanes), lanes);
          }
          Consumer<Index> body =
              i -> {
                for (int n = 0; n < running.length; n++) {
                  assign(running[n], step.next(running[n], n % 4, i.plus(n / 4 * lanes)));
                }
              };
          if (isShort) {
            new ShortLoops(this, end).loop(first, end, sums, body);
          } else {
            loop(first, end, sums, body);
          }
          for (int n = 0; n < running.length; n++) {
            store(totals.plus(first).plus(n % 4 * sums + n / 4 * lanes), running[n]);
          }
        });
  }

  /** Adds a column times a row to a tile of sums, whose rows are so many vectors wide. */
  void addOuterProduct(Value[] sums, int vectors, IntFunction<Memory> column, Memory row) {
    Value[] right = new Value[vectors];
    for (int j = 0; j < vectors; j++) {
      right[j] = load(row.plus(j * lanes), lanes);
    }
    for (int i = 0; i < sums.length / vectors; i++) {
      Value left = loadToAllLanes(column.apply(i), lanes);
      for (int j = 0; j < vectors; j++) {
        addProduct(sums[i * vectors + j], left, right[j]);
      }
    }
  }

  Index keepIndex(TypeKind type) {
    int slot = code.allocateLocal(type);
    code.storeLocal(type, slot);
    return Index.variable(slot, type);
  }

  /** Takes the array out of the {@link Numbers} on the stack. */
  private Memory array() {
    int slot = code.allocateLocal(TypeKind.REFERENCE);
    code.getfield(NUMBERS, single ? "floats" : "doubles", kind.upperBound().arrayType())
        .astore(slot);
    return new Memory(slot, false, Index.ZERO);
  }
}
