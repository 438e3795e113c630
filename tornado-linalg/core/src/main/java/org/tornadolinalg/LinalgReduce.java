package org.tornadolinalg;

import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.tornadolinalg.internal.ops.order.Indexing;
import org.tornadolinalg.internal.ops.order.MergeSort;
import org.tornadolinalg.internal.ops.reduce.Along;
import org.tornadolinalg.internal.ops.reduce.Reductions;
import org.tornadolinalg.internal.ops.reduce.Scan;

/** Reductions, scans and ordering. */
public final class LinalgReduce {
  private LinalgReduce() {}

  // Reductions

  /**
   * Returns {@code Σ a}, in at most two launches. Floating sums are compensated or pairwise;
   * integers and truth values give {@code I64}, which wraps round. Like every reduction, it reads
   * nothing back and costs O(n) for a {@link Diagonal}, whose zeros count. A {@link Kronecker} is
   * summed through its factors.
   */
  public static DeviceScalar sum(DeviceArray a) {
    return Reducing.whole("sum", a, Reductions::sum);
  }

  /** Returns {@link #sum(DeviceArray)} of each column or row. */
  public static DeviceVector sum(DeviceMatrix a, Axis axis) {
    return Reducing.along("sum", a, axis, Reductions::sum);
  }

  /** Writes {@link #sum(DeviceMatrix, Axis)}. */
  public static DeviceVector sumInto(DeviceMatrix a, Axis axis, DeviceVector destination) {
    return Reducing.into("sum", a, axis, Reductions::sum, destination);
  }

  /**
   * Returns {@code Π a}; 1 if there are no entries. Integers and truth values give {@code I64},
   * which wraps round.
   */
  public static DeviceScalar prod(DeviceArray a) {
    return Reducing.whole("prod", a, Reductions::prod);
  }

  /** Returns {@link #prod(DeviceArray)} of each column or row. */
  public static DeviceVector prod(DeviceMatrix a, Axis axis) {
    return Reducing.along("prod", a, axis, Reductions::prod);
  }

  /** Writes {@link #prod(DeviceMatrix, Axis)}. */
  public static DeviceVector prodInto(DeviceMatrix a, Axis axis, DeviceVector destination) {
    return Reducing.into("prod", a, axis, Reductions::prod, destination);
  }

  /**
   * Returns {@code Σ a / size}; NaN if there are no entries. Integers and truth values give {@code
   * F64}.
   */
  public static DeviceScalar mean(DeviceArray a) {
    return Reducing.whole("mean", a, Reductions::mean);
  }

  /** Returns {@link #mean(DeviceArray)} of each column or row. */
  public static DeviceVector mean(DeviceMatrix a, Axis axis) {
    return Reducing.along("mean", a, axis, Reductions::mean);
  }

  /** Writes {@link #mean(DeviceMatrix, Axis)}. */
  public static DeviceVector meanInto(DeviceMatrix a, Axis axis, DeviceVector destination) {
    return Reducing.into("mean", a, axis, Reductions::mean, destination);
  }

  /**
   * Returns the smallest entry, or NaN if any is.
   *
   * @throws ShapeException if there are no entries
   * @throws InvalidArgumentException if they are complex
   */
  public static DeviceScalar min(DeviceArray a) {
    return Reducing.whole("min", a, Reductions::min);
  }

  /** Returns {@link #min(DeviceArray)} of each column or row. */
  public static DeviceVector min(DeviceMatrix a, Axis axis) {
    return Reducing.along("min", a, axis, Reductions::min);
  }

  /** Writes {@link #min(DeviceMatrix, Axis)}. */
  public static DeviceVector minInto(DeviceMatrix a, Axis axis, DeviceVector destination) {
    return Reducing.into("min", a, axis, Reductions::min, destination);
  }

  /**
   * Returns the largest entry, or NaN if any is.
   *
   * @throws ShapeException if there are no entries
   * @throws InvalidArgumentException if they are complex
   */
  public static DeviceScalar max(DeviceArray a) {
    return Reducing.whole("max", a, Reductions::max);
  }

  /** Returns {@link #max(DeviceArray)} of each column or row. */
  public static DeviceVector max(DeviceMatrix a, Axis axis) {
    return Reducing.along("max", a, axis, Reductions::max);
  }

  /** Writes {@link #max(DeviceMatrix, Axis)}. */
  public static DeviceVector maxInto(DeviceMatrix a, Axis axis, DeviceVector destination) {
    return Reducing.into("max", a, axis, Reductions::max, destination);
  }

  /**
   * Returns the {@code I64} index of the first smallest entry, or of the first NaN. In a matrix
   * that is {@code row * cols + col}.
   *
   * @throws ShapeException if there are no entries
   * @throws InvalidArgumentException if they are complex
   */
  public static DeviceScalar argmin(DeviceArray a) {
    return Reducing.whole("argmin", a, Reductions::argmin);
  }

  /** Returns {@link #argmin(DeviceArray)} of each column or row, counted within it. */
  public static DeviceVector argmin(DeviceMatrix a, Axis axis) {
    return Reducing.along("argmin", a, axis, Reductions::argmin);
  }

  /**
   * Returns the {@code I64} index of the first largest entry, or of the first NaN. In a matrix that
   * is {@code row * cols + col}.
   *
   * @throws ShapeException if there are no entries
   * @throws InvalidArgumentException if they are complex
   */
  public static DeviceScalar argmax(DeviceArray a) {
    return Reducing.whole("argmax", a, Reductions::argmax);
  }

  /** Returns {@link #argmax(DeviceArray)} of each column or row, counted within it. */
  public static DeviceVector argmax(DeviceMatrix a, Axis axis) {
    return Reducing.along("argmax", a, axis, Reductions::argmax);
  }

  /** Returns, as an {@code I64}, how many entries are true or not zero. NaN is not zero. */
  public static DeviceScalar count(DeviceArray a) {
    return Reducing.whole("count", a, Reductions::count);
  }

  /** Returns {@link #count(DeviceArray)} of each column or row. */
  public static DeviceVector count(DeviceMatrix a, Axis axis) {
    return Reducing.along("count", a, axis, Reductions::count);
  }

  /** Returns whether some entry is true or not zero; false if there are none. */
  public static DeviceScalar any(DeviceArray a) {
    return Reducing.whole("any", a, Reductions::any);
  }

  /** Returns {@link #any(DeviceArray)} of each column or row. */
  public static DeviceVector any(DeviceMatrix a, Axis axis) {
    return Reducing.along("any", a, axis, Reductions::any);
  }

  /** Returns whether every entry is true or not zero; true if there are none. */
  public static DeviceScalar all(DeviceArray a) {
    return Reducing.whole("all", a, Reductions::all);
  }

  /** Returns {@link #all(DeviceArray)} of each column or row. */
  public static DeviceVector all(DeviceMatrix a, Axis axis) {
    return Reducing.along("all", a, axis, Reductions::all);
  }

  /**
   * Returns {@code Σ conj(x)·y}, summed as {@link #sum(DeviceArray)} does, with no temporary.
   *
   * @throws ShapeException if the lengths differ
   */
  public static DeviceScalar dot(DeviceVector x, DeviceVector y) {
    return Calls.run("dot", List.of(x, y), out -> out.scalar(Reductions.dot(x.operand, y.operand)));
  }

  /**
   * Returns the sum of the diagonal, in O(n); that of a {@link Kronecker} of square factors is the
   * product of theirs.
   *
   * @throws ShapeException if the matrix is not square
   */
  public static DeviceScalar trace(DeviceMatrix a) {
    return Calls.run("trace", List.of(a), out -> out.scalar(Reductions.trace(a.operand)));
  }

  /**
   * Returns {@code √Σ|a|²}: the 2-norm of a vector, the Frobenius norm of a matrix. It takes one
   * pass, scaled so that no square overflows or underflows. A norm is real, {@code F64} for
   * integers, and 0 if there are no entries.
   */
  public static DeviceScalar norm(DeviceArray a) {
    return norm(a, Norm.FROBENIUS);
  }

  /**
   * Returns a vector's or a matrix's norm, as {@link Norm} defines it. {@link Norm#TWO} of a matrix
   * costs its singular values.
   *
   * @throws NonFiniteException if singular values are needed and an entry is NaN or infinite
   */
  public static DeviceScalar norm(DeviceArray a, Norm norm) {
    return Reducing.whole(
        "norm",
        a,
        a instanceof DeviceMatrix ? Reducing.matrixNorm(norm) : Reducing.vectorNorm(norm));
  }

  /** Returns the norm of each column or row, as a vector's. */
  public static DeviceVector norm(DeviceMatrix a, Norm norm, Axis axis) {
    return Reducing.along("norm", a, axis, Reducing.vectorNorm(norm));
  }

  /** Writes {@link #norm(DeviceMatrix, Norm, Axis)}. */
  public static DeviceVector normInto(
      DeviceMatrix a, Norm norm, Axis axis, DeviceVector destination) {
    return Reducing.into("norm", a, axis, Reducing.vectorNorm(norm), destination);
  }

  /**
   * Returns {@code f(a[i, j], b[i, j], …)} combined over all positions by an operator, in at most
   * two launches with no temporary array. The operands broadcast as in {@code map}. If all are
   * {@link Diagonal} it costs O(n), and their zeros count.
   *
   * <p>The operator must be associative and commutative, and the identity, such as {@code
   * Expr.of(0)}, must leave every value unchanged: it is used many times. The result's type is that
   * of {@code f}, widened only if the identity or the operator needs it. Floating values are
   * combined in blocks, without compensation.
   *
   * @throws InvalidArgumentException if {@link Expr} refuses a function
   */
  public static DeviceScalar mapReduce(
      ElementFunction f,
      BinaryOperator<Expr> operator,
      Expr identity,
      List<? extends DeviceArray> operands) {
    return (DeviceScalar) Reducing.mapReduce(f, operator, identity, operands, Along.WHOLE);
  }

  /** Returns {@link #mapReduce(ElementFunction, BinaryOperator, Expr, List)} of one array. */
  public static DeviceScalar mapReduce(
      UnaryOperator<Expr> f, BinaryOperator<Expr> operator, Expr identity, DeviceArray a) {
    return mapReduce(Formulas.one(f), operator, identity, List.of(a));
  }

  /** Returns {@link #mapReduce(ElementFunction, BinaryOperator, Expr, List)} of two arrays. */
  public static DeviceScalar mapReduce(
      BinaryOperator<Expr> f,
      BinaryOperator<Expr> operator,
      Expr identity,
      DeviceArray a,
      DeviceArray b) {
    return mapReduce(Formulas.two(f), operator, identity, List.of(a, b));
  }

  /**
   * Returns {@link #mapReduce(ElementFunction, BinaryOperator, Expr, List)} of each column or row;
   * one operand at least is a matrix.
   */
  public static DeviceVector mapReduce(
      ElementFunction f,
      BinaryOperator<Expr> operator,
      Expr identity,
      List<? extends DeviceArray> operands,
      Axis axis) {
    return (DeviceVector) Reducing.mapReduce(f, operator, identity, operands, Along.of(axis));
  }

  /**
   * Returns {@link #mapReduce(ElementFunction, BinaryOperator, Expr, List)} of each column or row
   * of one matrix.
   */
  public static DeviceVector mapReduce(
      UnaryOperator<Expr> f,
      BinaryOperator<Expr> operator,
      Expr identity,
      DeviceMatrix a,
      Axis axis) {
    return mapReduce(Formulas.one(f), operator, identity, List.of(a), axis);
  }

  // Scans

  /**
   * Returns the running sums {@code x₀, x₀ + x₁, …}, in at most three launches. Floating sums are
   * compensated; integers and truth values give {@code I64}, which wraps round.
   */
  public static DeviceVector cumsum(DeviceVector x) {
    return Calls.run("cumsum", List.of(x), out -> out.vector(Scan.cumsum(x.operand).toVector()));
  }

  /** Returns {@link #cumsum(DeviceVector)} of each column or row. */
  public static Dense cumsum(DeviceMatrix a, Axis axis) {
    return Calls.run("cumsum", List.of(a), out -> out.dense(Scan.cumsum(a.operand).toMatrix(axis)));
  }

  /** Writes {@link #cumsum(DeviceVector)}. */
  public static DeviceVector cumsumInto(DeviceVector x, DeviceVector destination) {
    return Calls.into(
        "cumsum", List.of(x), destination, to -> Scan.cumsum(x.operand).into(Axis.DOWN, to));
  }

  /** Writes {@link #cumsum(DeviceMatrix, Axis)}. */
  public static <T extends DeviceMatrix> T cumsumInto(DeviceMatrix a, Axis axis, T destination) {
    return Calls.into(
        "cumsum", List.of(a), destination, to -> Scan.cumsum(a.operand).into(axis, to));
  }

  /**
   * Returns the running products {@code x₀, x₀·x₁, …}, in at most three launches. Integers and
   * truth values give {@code I64}, which wraps round.
   */
  public static DeviceVector cumprod(DeviceVector x) {
    return Calls.run("cumprod", List.of(x), out -> out.vector(Scan.cumprod(x.operand).toVector()));
  }

  /** Returns {@link #cumprod(DeviceVector)} of each column or row. */
  public static Dense cumprod(DeviceMatrix a, Axis axis) {
    return Calls.run(
        "cumprod", List.of(a), out -> out.dense(Scan.cumprod(a.operand).toMatrix(axis)));
  }

  /** Writes {@link #cumprod(DeviceVector)}. */
  public static DeviceVector cumprodInto(DeviceVector x, DeviceVector destination) {
    return Calls.into(
        "cumprod", List.of(x), destination, to -> Scan.cumprod(x.operand).into(Axis.DOWN, to));
  }

  /** Writes {@link #cumprod(DeviceMatrix, Axis)}. */
  public static <T extends DeviceMatrix> T cumprodInto(DeviceMatrix a, Axis axis, T destination) {
    return Calls.into(
        "cumprod", List.of(a), destination, to -> Scan.cumprod(a.operand).into(axis, to));
  }

  /**
   * Returns {@code x₀, x₀ ∘ x₁, x₀ ∘ x₁ ∘ x₂, …}, in at most three launches. The operator must be
   * associative, but need not commute. The identity must leave every value unchanged, from either
   * side. The result has the type of {@code x}, widened only if the identity or the operator needs
   * it.
   *
   * @throws InvalidArgumentException if {@link Expr} refuses the operator
   */
  public static DeviceVector scan(BinaryOperator<Expr> operator, Expr identity, DeviceVector x) {
    Scan scan = Reducing.scan(operator, identity, x, false);
    return Calls.run("scan", List.of(x), out -> out.vector(scan.toVector()));
  }

  /** Returns {@link #scan(BinaryOperator, Expr, DeviceVector)} of each column or row. */
  public static Dense scan(
      BinaryOperator<Expr> operator, Expr identity, DeviceMatrix a, Axis axis) {
    Scan scan = Reducing.scan(operator, identity, a, false);
    return Calls.run("scan", List.of(a), out -> out.dense(scan.toMatrix(axis)));
  }

  /** Writes {@link #scan(BinaryOperator, Expr, DeviceVector)}. */
  public static DeviceVector scanInto(
      BinaryOperator<Expr> operator, Expr identity, DeviceVector x, DeviceVector destination) {
    Scan scan = Reducing.scan(operator, identity, x, false);
    return Calls.into("scan", List.of(x), destination, to -> scan.into(Axis.DOWN, to));
  }

  /** Writes {@link #scan(BinaryOperator, Expr, DeviceVector)} of each column or row. */
  public static <T extends DeviceMatrix> T scanInto(
      BinaryOperator<Expr> operator, Expr identity, DeviceMatrix a, Axis axis, T destination) {
    Scan scan = Reducing.scan(operator, identity, a, false);
    return Calls.into("scan", List.of(a), destination, to -> scan.into(axis, to));
  }

  /**
   * Returns {@code identity, x₀, x₀ ∘ x₁, …}: {@link #scan(BinaryOperator, Expr, DeviceVector)},
   * moved one place on.
   */
  public static DeviceVector exclusiveScan(
      BinaryOperator<Expr> operator, Expr identity, DeviceVector x) {
    Scan scan = Reducing.scan(operator, identity, x, true);
    return Calls.run("exclusiveScan", List.of(x), out -> out.vector(scan.toVector()));
  }

  /** Returns {@link #exclusiveScan(BinaryOperator, Expr, DeviceVector)} of each column or row. */
  public static Dense exclusiveScan(
      BinaryOperator<Expr> operator, Expr identity, DeviceMatrix a, Axis axis) {
    Scan scan = Reducing.scan(operator, identity, a, true);
    return Calls.run("exclusiveScan", List.of(a), out -> out.dense(scan.toMatrix(axis)));
  }

  /** Writes {@link #exclusiveScan(BinaryOperator, Expr, DeviceVector)}. */
  public static DeviceVector exclusiveScanInto(
      BinaryOperator<Expr> operator, Expr identity, DeviceVector x, DeviceVector destination) {
    Scan scan = Reducing.scan(operator, identity, x, true);
    return Calls.into("exclusiveScan", List.of(x), destination, to -> scan.into(Axis.DOWN, to));
  }

  /** Writes {@link #exclusiveScan(BinaryOperator, Expr, DeviceVector)} of each column or row. */
  public static <T extends DeviceMatrix> T exclusiveScanInto(
      BinaryOperator<Expr> operator, Expr identity, DeviceMatrix a, Axis axis, T destination) {
    Scan scan = Reducing.scan(operator, identity, a, true);
    return Calls.into("exclusiveScan", List.of(a), destination, to -> scan.into(axis, to));
  }

  // Ordering

  /**
   * Returns the entries in ascending order, NaN last, by a stable merge sort of about log₂ n
   * launches.
   *
   * @throws InvalidArgumentException if they are complex
   */
  public static DeviceVector sort(DeviceVector x) {
    return Calls.run("sort", List.of(x), out -> out.vector(MergeSort.sort(x.operand)));
  }

  /**
   * Returns the {@code I64} indices that {@link #sort} a vector; equal entries keep their order.
   */
  public static DeviceVector argsort(DeviceVector x) {
    return Calls.run("argsort", List.of(x), out -> out.vector(MergeSort.argsort(x.operand)));
  }

  /**
   * Returns, for each value, the first {@code I64} index at which it could be inserted into a
   * vector that is in the order of {@link #sort}, in O(log n) each. That order is not checked.
   *
   * @throws InvalidArgumentException if either is complex
   */
  public static DeviceVector searchSorted(DeviceVector sorted, DeviceVector values) {
    return Calls.run(
        "searchSorted",
        List.of(sorted, values),
        out -> out.vector(Indexing.searchSorted(sorted.operand, values.operand)));
  }

  /** Returns a new vector of the entries from last to first. */
  public static DeviceVector reverse(DeviceVector x) {
    return Calls.run("reverse", List.of(x), out -> out.vector(Indexing.reverse(x.operand)));
  }

  /**
   * Returns {@code x[indices[0]], x[indices[1]], …}, in one launch and one status word.
   *
   * @throws IndexException if an index is negative, or not below the length
   * @throws InvalidArgumentException if the indices are not {@code I32} or {@code I64}
   */
  public static DeviceVector gather(DeviceVector x, DeviceVector indices) {
    return Calls.run(
        "gather",
        List.of(x, indices),
        out -> out.vector(Indexing.gather(x.operand, indices.operand)));
  }

  /**
   * Returns the ascending {@code I64} indices of the entries that are true or not zero. Only their
   * number is read back.
   */
  public static DeviceVector indicesWhere(DeviceVector mask) {
    return Calls.run(
        "indicesWhere", List.of(mask), out -> out.vector(Indexing.indicesWhere(mask.operand)));
  }
}
