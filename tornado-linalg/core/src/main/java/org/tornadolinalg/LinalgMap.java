package org.tornadolinalg;

import java.util.List;
import java.util.SequencedCollection;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.tornadolinalg.internal.ops.map.Arithmetic;
import org.tornadolinalg.internal.ops.map.Concatenations;
import org.tornadolinalg.internal.ops.map.Formula;
import org.tornadolinalg.internal.ops.map.Maps;

/** Element functions, element-wise arithmetic and concatenation. */
public final class LinalgMap {
  private LinalgMap() {}

  // Element functions

  /**
   * Returns {@code f(a[i, j], b[i, j], …)} at every position, in one launch, whatever the operands'
   * types and wrappers. Shapes broadcast as in NumPy: a dimension of 1 is repeated, and beside a
   * matrix a vector is a row. The result is {@link Dense} if an operand is a matrix, else a vector
   * if one is, else a scalar. The function sees structural zeros as ordinary zeros.
   *
   * @throws InvalidArgumentException if {@link Expr} refuses the function
   */
  public static DeviceArray map(
      ElementFunction f, SequencedCollection<? extends DeviceArray> operands) {
    return MapCalls.map(f, List.copyOf(operands));
  }

  /** Returns {@link #map(ElementFunction, SequencedCollection)} of a list of matrices. */
  public static Dense map(ElementFunction f, List<? extends DeviceMatrix> operands) {
    return (Dense) MapCalls.map(f, operands);
  }

  /** Returns {@link #map(ElementFunction, SequencedCollection)} of one array. */
  public static DeviceArray map(UnaryOperator<Expr> f, DeviceArray a) {
    return MapCalls.map(Formulas.one(f), List.of(a));
  }

  /** Returns {@link #map(ElementFunction, SequencedCollection)} of one matrix. */
  public static Dense map(UnaryOperator<Expr> f, DeviceMatrix a) {
    return (Dense) MapCalls.map(Formulas.one(f), List.of(a));
  }

  /** Returns {@link #map(ElementFunction, SequencedCollection)} of one vector. */
  public static DeviceVector map(UnaryOperator<Expr> f, DeviceVector a) {
    return (DeviceVector) MapCalls.map(Formulas.one(f), List.of(a));
  }

  /** Returns {@link #map(ElementFunction, SequencedCollection)} of two arrays. */
  public static DeviceArray map(BinaryOperator<Expr> f, DeviceArray a, DeviceArray b) {
    return MapCalls.map(Formulas.two(f), List.of(a, b));
  }

  /** Returns {@link #map(ElementFunction, SequencedCollection)} of a matrix and any array. */
  public static Dense map(BinaryOperator<Expr> f, DeviceMatrix a, DeviceArray b) {
    return (Dense) MapCalls.map(Formulas.two(f), List.of(a, b));
  }

  /** Returns {@link #map(ElementFunction, SequencedCollection)} of two vectors. */
  public static DeviceVector map(BinaryOperator<Expr> f, DeviceVector a, DeviceVector b) {
    return (DeviceVector) MapCalls.map(Formulas.two(f), List.of(a, b));
  }

  /** Returns {@link #map(ElementFunction, SequencedCollection)} of three arrays. */
  public static DeviceArray map(
      ElementFunction.OfThree f, DeviceArray a, DeviceArray b, DeviceArray c) {
    return MapCalls.map(Formulas.three(f), List.of(a, b, c));
  }

  /** Returns {@link #map(ElementFunction, SequencedCollection)} of a matrix and any two arrays. */
  public static Dense map(ElementFunction.OfThree f, DeviceMatrix a, DeviceArray b, DeviceArray c) {
    return (Dense) MapCalls.map(Formulas.three(f), List.of(a, b, c));
  }

  /** Returns {@link #map(ElementFunction, SequencedCollection)} of three vectors. */
  public static DeviceVector map(
      ElementFunction.OfThree f, DeviceVector a, DeviceVector b, DeviceVector c) {
    return (DeviceVector) MapCalls.map(Formulas.three(f), List.of(a, b, c));
  }

  /**
   * Writes {@link #map(ElementFunction, SequencedCollection)}. A dense destination that is one of
   * the operands is updated in place. A temporary is needed only for an operand that overlaps it
   * otherwise, or where its type or structure is so narrow that the values must be checked first.
   */
  public static <T extends DeviceArray> T mapInto(
      ElementFunction f, List<? extends DeviceArray> operands, T destination) {
    return MapCalls.mapInto(f, operands, destination);
  }

  /** Writes {@code f(a)}, as {@link #mapInto(ElementFunction, List, DeviceArray)} does. */
  public static <T extends DeviceArray> T mapInto(
      UnaryOperator<Expr> f, DeviceArray a, T destination) {
    return MapCalls.mapInto(Formulas.one(f), List.of(a), destination);
  }

  /** Writes {@code f(a, b)}, as {@link #mapInto(ElementFunction, List, DeviceArray)} does. */
  public static <T extends DeviceArray> T mapInto(
      BinaryOperator<Expr> f, DeviceArray a, DeviceArray b, T destination) {
    return MapCalls.mapInto(Formulas.two(f), List.of(a, b), destination);
  }

  /** Writes {@code f(a, b, c)}, as {@link #mapInto(ElementFunction, List, DeviceArray)} does. */
  public static <T extends DeviceArray> T mapInto(
      ElementFunction.OfThree f, DeviceArray a, DeviceArray b, DeviceArray c, T destination) {
    return MapCalls.mapInto(Formulas.three(f), List.of(a, b, c), destination);
  }

  /** Returns the matrix of {@code f(x[i], y[j])}, in one launch. */
  public static Dense outer(BinaryOperator<Expr> f, DeviceVector x, DeviceVector y) {
    return MapCalls.outer(f, x, y);
  }

  /** Returns {@code x·yᵀ}, with no conjugation, in one launch. */
  public static Dense outer(DeviceVector x, DeviceVector y) {
    return Calls.run(
        "outer",
        List.of(x, y),
        out -> out.dense(Arithmetic.MULTIPLY.apply(MapCalls.crossed(x, y))));
  }

  /** Writes the matrix of {@code f(x[i], y[j])}. */
  public static <T extends DeviceMatrix> T outerInto(
      BinaryOperator<Expr> f, DeviceVector x, DeviceVector y, T destination) {
    return MapCalls.outerInto(f, x, y, destination);
  }

  /**
   * Writes {@code f(i, j)} at each row i and column j, in one launch. The indices are {@code I32}
   * and start at 0; in a vector j is 0. Their quotients are {@code F64}: on a device without it,
   * cast them to {@code F32} first.
   */
  public static <T extends DeviceArray> T fillInto(BinaryOperator<Expr> f, T destination) {
    Formula formula = Formulas.ofIndices("fillInto", f, destination.dtype());
    return Calls.into(
        "fillInto", List.of(), destination, to -> Maps.fillInto("fillInto", formula, to));
  }

  // Element-wise arithmetic

  /**
   * Returns {@code a + b} in one launch, broadcast as in {@link #map(ElementFunction,
   * SequencedCollection)}. Of two {@link Diagonal} matrices it is a {@code Diagonal}, in O(n);
   * another matrix is {@link Dense}.
   */
  public static DeviceArray plus(DeviceArray a, DeviceArray b) {
    return MapCalls.apply(Arithmetic.PLUS, a, b);
  }

  /** Returns {@code a + b} of a matrix and any array. */
  public static DeviceMatrix plus(DeviceMatrix a, DeviceArray b) {
    return (DeviceMatrix) MapCalls.apply(Arithmetic.PLUS, a, b);
  }

  /** Returns {@code a + b} of vectors. */
  public static DeviceVector plus(DeviceVector a, DeviceVector b) {
    return (DeviceVector) MapCalls.apply(Arithmetic.PLUS, a, b);
  }

  /** Returns {@code a + b} of a vector and a scalar. */
  public static DeviceVector plus(DeviceVector a, DeviceScalar b) {
    return (DeviceVector) MapCalls.apply(Arithmetic.PLUS, a, b);
  }

  /** Returns {@code a + b} of diagonal matrices of one size, in O(n). */
  public static Diagonal plus(Diagonal a, Diagonal b) {
    return MapCalls.applyToDiagonals(Arithmetic.PLUS, a, b);
  }

  /** Writes {@code a + b}; in place if the destination is an operand. */
  public static <T extends DeviceArray> T plusInto(DeviceArray a, DeviceArray b, T destination) {
    return MapCalls.applyInto(Arithmetic.PLUS, List.of(a, b), destination);
  }

  /**
   * Returns {@code a − b}, shaped as {@link #plus(DeviceArray, DeviceArray)} is.
   *
   * @throws InvalidArgumentException if both are {@code BOOL}
   */
  public static DeviceArray minus(DeviceArray a, DeviceArray b) {
    return MapCalls.apply(Arithmetic.MINUS, a, b);
  }

  /** Returns {@code a − b} of a matrix and any array. */
  public static DeviceMatrix minus(DeviceMatrix a, DeviceArray b) {
    return (DeviceMatrix) MapCalls.apply(Arithmetic.MINUS, a, b);
  }

  /** Returns {@code a − b} of vectors. */
  public static DeviceVector minus(DeviceVector a, DeviceVector b) {
    return (DeviceVector) MapCalls.apply(Arithmetic.MINUS, a, b);
  }

  /** Returns {@code a − b} of a vector and a scalar. */
  public static DeviceVector minus(DeviceVector a, DeviceScalar b) {
    return (DeviceVector) MapCalls.apply(Arithmetic.MINUS, a, b);
  }

  /** Returns {@code a − b} of diagonal matrices of one size, in O(n). */
  public static Diagonal minus(Diagonal a, Diagonal b) {
    return MapCalls.applyToDiagonals(Arithmetic.MINUS, a, b);
  }

  /** Writes {@code a − b}; in place if the destination is an operand. */
  public static <T extends DeviceArray> T minusInto(DeviceArray a, DeviceArray b, T destination) {
    return MapCalls.applyInto(Arithmetic.MINUS, List.of(a, b), destination);
  }

  /**
   * Returns the element-wise product in one launch, broadcast as in {@link #map(ElementFunction,
   * SequencedCollection)}. Structural zeros stay exact, so where a factor of the result's shape is
   * a {@link Diagonal} the result is one, in O(n).
   */
  public static DeviceArray multiply(DeviceArray a, DeviceArray b) {
    return MapCalls.apply(Arithmetic.MULTIPLY, a, b);
  }

  /** Returns the element-wise product of a matrix and any array. */
  public static DeviceMatrix multiply(DeviceMatrix a, DeviceArray b) {
    return (DeviceMatrix) MapCalls.apply(Arithmetic.MULTIPLY, a, b);
  }

  /** Returns the element-wise product of vectors. */
  public static DeviceVector multiply(DeviceVector a, DeviceVector b) {
    return (DeviceVector) MapCalls.apply(Arithmetic.MULTIPLY, a, b);
  }

  /** Returns the element-wise product of a vector and a scalar. */
  public static DeviceVector multiply(DeviceVector a, DeviceScalar b) {
    return (DeviceVector) MapCalls.apply(Arithmetic.MULTIPLY, a, b);
  }

  /** Returns the element-wise product of diagonal matrices of one size, in O(n). */
  public static Diagonal multiply(Diagonal a, Diagonal b) {
    return MapCalls.applyToDiagonals(Arithmetic.MULTIPLY, a, b);
  }

  /** Writes the element-wise product; in place if the destination is an operand. */
  public static <T extends DeviceArray> T multiplyInto(
      DeviceArray a, DeviceArray b, T destination) {
    return MapCalls.applyInto(Arithmetic.MULTIPLY, List.of(a, b), destination);
  }

  /**
   * Returns the element-wise quotient in one launch, broadcast as in {@link #map(ElementFunction,
   * SequencedCollection)}. Integers give {@code F64}. Division by a {@link DeviceScalar} is a
   * scaling, which keeps structural zeros and a {@link Diagonal}; otherwise 0/0 is NaN.
   */
  public static DeviceArray divide(DeviceArray a, DeviceArray b) {
    return MapCalls.apply(MapCalls.divisionBy(b), a, b);
  }

  /** Returns the element-wise quotient of a matrix and any array. */
  public static DeviceMatrix divide(DeviceMatrix a, DeviceArray b) {
    return (DeviceMatrix) MapCalls.apply(MapCalls.divisionBy(b), a, b);
  }

  /** Returns the element-wise quotient of vectors. */
  public static DeviceVector divide(DeviceVector a, DeviceVector b) {
    return (DeviceVector) MapCalls.apply(MapCalls.divisionBy(b), a, b);
  }

  /** Returns the element-wise quotient of a vector and a scalar. */
  public static DeviceVector divide(DeviceVector a, DeviceScalar b) {
    return (DeviceVector) MapCalls.apply(MapCalls.divisionBy(b), a, b);
  }

  /** Writes the element-wise quotient; in place if the destination is an operand. */
  public static <T extends DeviceArray> T divideInto(DeviceArray a, DeviceArray b, T destination) {
    return MapCalls.applyInto(MapCalls.divisionBy(b), List.of(a, b), destination);
  }

  /** Returns {@code a / divisor}, typed and shaped as {@link #scale(double, DeviceArray)} is. */
  public static DeviceArray divide(DeviceArray a, double divisor) {
    return MapCalls.apply(Arithmetic.divideBy(divisor), a);
  }

  /** Returns {@code a / divisor} of a matrix. */
  public static DeviceMatrix divide(DeviceMatrix a, double divisor) {
    return (DeviceMatrix) MapCalls.apply(Arithmetic.divideBy(divisor), a);
  }

  /** Returns {@code a / divisor} of a vector. */
  public static DeviceVector divide(DeviceVector a, double divisor) {
    return (DeviceVector) MapCalls.apply(Arithmetic.divideBy(divisor), a);
  }

  /** Returns {@code a / divisor} of a diagonal matrix, in O(n). */
  public static Diagonal divide(Diagonal a, double divisor) {
    return (Diagonal) MapCalls.apply(Arithmetic.divideBy(divisor), a);
  }

  /** Writes {@code a / divisor}; in place if the destination is an operand. */
  public static <T extends DeviceArray> T divideInto(DeviceArray a, double divisor, T destination) {
    return MapCalls.applyInto(Arithmetic.divideBy(divisor), List.of(a), destination);
  }

  /**
   * Returns {@code alpha·a}, in one launch. {@code F32} stays {@code F32}, and integers give {@code
   * F64}. Structural zeros stay exact: a {@link Diagonal} gives a {@code Diagonal}, in O(n), and
   * another matrix a {@link Dense}.
   */
  public static DeviceArray scale(double alpha, DeviceArray a) {
    return MapCalls.apply(Arithmetic.scale(Expr.of(alpha).term), a);
  }

  /** Returns {@code alpha·a} of a matrix. */
  public static DeviceMatrix scale(double alpha, DeviceMatrix a) {
    return (DeviceMatrix) MapCalls.apply(Arithmetic.scale(Expr.of(alpha).term), a);
  }

  /** Returns {@code alpha·a} of a vector. */
  public static DeviceVector scale(double alpha, DeviceVector a) {
    return (DeviceVector) MapCalls.apply(Arithmetic.scale(Expr.of(alpha).term), a);
  }

  /** Returns {@code alpha·a} of a diagonal matrix, in O(n). */
  public static Diagonal scale(double alpha, Diagonal a) {
    return (Diagonal) MapCalls.apply(Arithmetic.scale(Expr.of(alpha).term), a);
  }

  /** Writes {@code alpha·a}; in place if the destination is an operand. */
  public static <T extends DeviceArray> T scaleInto(double alpha, DeviceArray a, T destination) {
    return MapCalls.applyInto(Arithmetic.scale(Expr.of(alpha).term), List.of(a), destination);
  }

  /** Returns {@link #scale(double, DeviceArray)} by a complex number, in a's precision. */
  public static DeviceArray scale(Complex alpha, DeviceArray a) {
    return MapCalls.apply(Arithmetic.scale(Expr.of(alpha).term), a);
  }

  /** Returns the complex {@code alpha·a} of a matrix. */
  public static DeviceMatrix scale(Complex alpha, DeviceMatrix a) {
    return (DeviceMatrix) MapCalls.apply(Arithmetic.scale(Expr.of(alpha).term), a);
  }

  /** Returns the complex {@code alpha·a} of a vector. */
  public static DeviceVector scale(Complex alpha, DeviceVector a) {
    return (DeviceVector) MapCalls.apply(Arithmetic.scale(Expr.of(alpha).term), a);
  }

  /** Returns the complex {@code alpha·a} of a diagonal matrix, in O(n). */
  public static Diagonal scale(Complex alpha, Diagonal a) {
    return (Diagonal) MapCalls.apply(Arithmetic.scale(Expr.of(alpha).term), a);
  }

  /** Writes the complex {@code alpha·a}; in place if the destination is an operand. */
  public static <T extends DeviceArray> T scaleInto(Complex alpha, DeviceArray a, T destination) {
    return MapCalls.applyInto(Arithmetic.scale(Expr.of(alpha).term), List.of(a), destination);
  }

  /**
   * Returns {@code −a}, shaped as {@link #scale(double, DeviceArray)} is.
   *
   * @throws InvalidArgumentException if it is {@code BOOL}
   */
  public static DeviceArray negate(DeviceArray a) {
    return MapCalls.apply(Arithmetic.NEGATE, a);
  }

  /** Returns {@code −a} of a matrix. */
  public static DeviceMatrix negate(DeviceMatrix a) {
    return (DeviceMatrix) MapCalls.apply(Arithmetic.NEGATE, a);
  }

  /** Returns {@code −a} of a vector. */
  public static DeviceVector negate(DeviceVector a) {
    return (DeviceVector) MapCalls.apply(Arithmetic.NEGATE, a);
  }

  /** Returns {@code −a} of a diagonal matrix, in O(n). */
  public static Diagonal negate(Diagonal a) {
    return (Diagonal) MapCalls.apply(Arithmetic.NEGATE, a);
  }

  /** Writes {@code −a}; in place if the destination is an operand. */
  public static <T extends DeviceArray> T negateInto(DeviceArray a, T destination) {
    return MapCalls.applyInto(Arithmetic.NEGATE, List.of(a), destination);
  }

  /**
   * Returns {@code alpha·x + y} in one launch, shaped as {@link #plus(DeviceArray, DeviceArray)}
   * is. Integers give {@code F64}.
   */
  public static DeviceArray axpy(double alpha, DeviceArray x, DeviceArray y) {
    return MapCalls.apply(Arithmetic.axpy(Expr.of(alpha).term), x, y);
  }

  /** Returns {@code alpha·x + y} of matrices. */
  public static DeviceMatrix axpy(double alpha, DeviceMatrix x, DeviceMatrix y) {
    return (DeviceMatrix) MapCalls.apply(Arithmetic.axpy(Expr.of(alpha).term), x, y);
  }

  /** Returns {@code alpha·x + y} of vectors. */
  public static DeviceVector axpy(double alpha, DeviceVector x, DeviceVector y) {
    return (DeviceVector) MapCalls.apply(Arithmetic.axpy(Expr.of(alpha).term), x, y);
  }

  /** Writes {@code alpha·x + y}; in place if the destination is an operand. */
  public static <T extends DeviceArray> T axpyInto(
      double alpha, DeviceArray x, DeviceArray y, T destination) {
    return MapCalls.applyInto(Arithmetic.axpy(Expr.of(alpha).term), List.of(x, y), destination);
  }

  /** Returns {@link #axpy(double, DeviceArray, DeviceArray)} with a complex factor. */
  public static DeviceArray axpy(Complex alpha, DeviceArray x, DeviceArray y) {
    return MapCalls.apply(Arithmetic.axpy(Expr.of(alpha).term), x, y);
  }

  /** Returns the complex {@code alpha·x + y} of matrices. */
  public static DeviceMatrix axpy(Complex alpha, DeviceMatrix x, DeviceMatrix y) {
    return (DeviceMatrix) MapCalls.apply(Arithmetic.axpy(Expr.of(alpha).term), x, y);
  }

  /** Returns the complex {@code alpha·x + y} of vectors. */
  public static DeviceVector axpy(Complex alpha, DeviceVector x, DeviceVector y) {
    return (DeviceVector) MapCalls.apply(Arithmetic.axpy(Expr.of(alpha).term), x, y);
  }

  /** Writes the complex {@code alpha·x + y}; in place if the destination is an operand. */
  public static <T extends DeviceArray> T axpyInto(
      Complex alpha, DeviceArray x, DeviceArray y, T destination) {
    return MapCalls.applyInto(Arithmetic.axpy(Expr.of(alpha).term), List.of(x, y), destination);
  }

  // Concatenation

  /**
   * Returns the pieces side by side, in their promoted type, with one launch for each. A vector is
   * a column.
   *
   * @throws ShapeException if their numbers of rows differ
   */
  public static Dense hcat(List<? extends DeviceArray> pieces) {
    return Calls.run(
        "hcat", pieces, out -> out.dense(Concatenations.sideBySide(Calls.operands(pieces))));
  }

  /** Returns {@link #hcat(List)} of two or more pieces. */
  public static Dense hcat(DeviceArray a, DeviceArray b, DeviceArray... more) {
    return hcat(Calls.listOf(a, b, more));
  }

  /**
   * Returns the pieces one below the other, in their promoted type, with one launch for each. A
   * vector is a column, so the result is a vector unless a piece is a matrix; then it is {@link
   * Dense}.
   *
   * @throws ShapeException if their numbers of columns differ
   */
  public static DeviceArray vcat(List<? extends DeviceArray> pieces) {
    boolean vector = pieces.stream().noneMatch(DeviceMatrix.class::isInstance);
    return Calls.run(
        "vcat",
        pieces,
        out -> out.array(vector ? 1 : 2, Concatenations.stacked(Calls.operands(pieces), vector)));
  }

  /** Returns {@link #vcat(List)} of matrices. */
  public static Dense vcat(DeviceMatrix a, DeviceMatrix b, DeviceMatrix... more) {
    return (Dense) vcat(Calls.listOf(a, b, more));
  }

  /** Returns {@link #vcat(List)} of vectors. */
  public static DeviceVector vcat(DeviceVector a, DeviceVector b, DeviceVector... more) {
    return (DeviceVector) vcat(Calls.listOf(a, b, more));
  }
}
