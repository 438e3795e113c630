package org.tornadolinalg;

import java.util.List;
import org.tornadolinalg.internal.ops.copy.Copies;
import org.tornadolinalg.internal.ops.product.Krons;
import org.tornadolinalg.internal.ops.product.Matmuls;
import org.tornadolinalg.internal.ops.spectral.Cutoff;
import org.tornadolinalg.internal.ops.spectral.Eighs;
import org.tornadolinalg.internal.ops.spectral.Pinvs;
import org.tornadolinalg.internal.ops.spectral.SpectralSolves;
import org.tornadolinalg.internal.ops.spectral.Svds;

/**
 * The operations, meant for static import. Each runs on its operands' device, and leaves its result
 * there.
 *
 * <p>Operands promote as in NumPy 2, and an operation that divides turns integers into {@code F64}.
 * A structured operand gives the answer of its dense copy, except that its zeros are exact.
 *
 * <p>A method whose name ends in {@code Into} writes into its last argument and returns it. That
 * destination may overlap the operands. It must have the result's shape, and is left unchanged,
 * with an {@link InexactConversionException}, if its type or structure cannot hold the result.
 *
 * <p>Any method may throw {@link ShapeException}, {@link ClosedException}, {@link
 * DeviceMismatchException}, {@link OutOfDeviceMemoryException} and {@link KernelException}.
 */
public final class Linalg {
  private Linalg() {}

  // Copies and conversions

  /**
   * Copies into an array of the same shape and any type and structure, touching only the entries
   * that the target stores: one launch, over n entries for a {@link Diagonal}. Where the target's
   * type or structure is the narrower, one launch and one status word check the values first.
   *
   * @throws InexactConversionException if a fraction, an imaginary part, an integer's range or an
   *     entry that the target does not store would be lost; {@code F64} to {@code F32} rounds
   */
  public static <T extends DeviceArray> T copy(DeviceArray source, T target) {
    return Calls.into(
        "copy", List.of(source), target, to -> Copies.copy("copy", source.operand, to));
  }

  /**
   * Returns a new array of another, or the same, element type, in one launch. A {@link Diagonal},
   * {@link Triangular} or {@link Hermitian} keeps its class, and another matrix becomes {@link
   * Dense}.
   *
   * @throws InexactConversionException as {@link #copy} does
   */
  public static DeviceArray convert(DeviceArray a, DType dtype) {
    return Calls.run(
        "convert",
        List.of(a),
        out -> out.array(a.shape().length, Copies.convert(a.operand, dtype)));
  }

  /** Returns {@link #convert(DeviceArray, DType)} of a matrix. */
  public static DeviceMatrix convert(DeviceMatrix a, DType dtype) {
    return (DeviceMatrix) convert((DeviceArray) a, dtype);
  }

  /** Returns {@link #convert(DeviceArray, DType)} of a dense matrix. */
  public static Dense convert(Dense a, DType dtype) {
    return (Dense) convert((DeviceArray) a, dtype);
  }

  /** Returns {@link #convert(DeviceArray, DType)} of a diagonal matrix, in O(n). */
  public static Diagonal convert(Diagonal a, DType dtype) {
    return (Diagonal) convert((DeviceArray) a, dtype);
  }

  /** Returns {@link #convert(DeviceArray, DType)} of a vector. */
  public static DeviceVector convert(DeviceVector a, DType dtype) {
    return (DeviceVector) convert((DeviceArray) a, dtype);
  }

  /** Returns {@link #convert(DeviceArray, DType)} of a scalar. */
  public static DeviceScalar convert(DeviceScalar a, DType dtype) {
    return (DeviceScalar) convert((DeviceArray) a, dtype);
  }

  // Products

  /**
   * Returns the Kronecker product {@code A ⊗ B ⊗ …}, in one launch, with no operand materialised.
   * Vectors are columns. The result is a {@link Diagonal} if all factors are, a vector if none is a
   * matrix, and otherwise {@link Dense}. {@link Kronecker#of} gives the product without storing it.
   */
  public static DeviceArray kron(List<? extends DeviceArray> factors) {
    int dimensions = factors.stream().mapToInt(factor -> factor.shape().length).max().orElse(0);
    return Calls.run(
        "kron", factors, out -> out.array(dimensions, Krons.kron(Calls.operands(factors))));
  }

  /** Returns {@link #kron(List)} of matrices. */
  public static DeviceMatrix kron(DeviceMatrix a, DeviceMatrix b, DeviceMatrix... more) {
    return (DeviceMatrix) kron(Calls.listOf(a, b, more));
  }

  /** Returns {@link #kron(List)} of two diagonal matrices, in n·m work. */
  public static Diagonal kron(Diagonal a, Diagonal b) {
    return (Diagonal) kron(List.of(a, b));
  }

  /** Returns {@link #kron(List)} of vectors. */
  public static DeviceVector kron(DeviceVector a, DeviceVector b, DeviceVector... more) {
    return (DeviceVector) kron(Calls.listOf(a, b, more));
  }

  /** Returns {@link #kron(List)} of a matrix and a column. */
  public static Dense kron(DeviceMatrix a, DeviceVector b) {
    return (Dense) kron(List.of(a, b));
  }

  /** Returns {@link #kron(List)} of a column and a matrix. */
  public static Dense kron(DeviceVector a, DeviceMatrix b) {
    return (Dense) kron(List.of(a, b));
  }

  /** Writes {@code A ⊗ B}. */
  public static <T extends DeviceArray> T kronInto(DeviceArray a, DeviceArray b, T destination) {
    return kronInto(List.of(a, b), destination);
  }

  /** Writes {@code A ⊗ B ⊗ …}. */
  public static <T extends DeviceArray> T kronInto(
      List<? extends DeviceArray> factors, T destination) {
    return Calls.into(
        "kron", factors, destination, to -> Krons.kronInto(Calls.operands(factors), to));
  }

  /** Adds {@code scale · A ⊗ B ⊗ …} to the destination, in one launch with no temporary. */
  public static <T extends DeviceArray> T addKronInto(
      double scale, List<? extends DeviceArray> factors, T destination) {
    return Calls.into(
        "kron", factors, destination, to -> Krons.addKron(scale, Calls.operands(factors), to));
  }

  /**
   * Returns {@code A·B}, in 2mnk flops; with a {@link Diagonal}, a scaling in mn. The result is
   * {@link Dense} unless both are diagonal, or both are {@link Kronecker} products whose factors
   * match. A {@code Kronecker} costs one product for each factor. Integers wrap round, and truth
   * values give "or" of "and".
   */
  public static DeviceMatrix matmul(DeviceMatrix a, DeviceMatrix b) {
    return Calls.run(
        "matmul", List.of(a, b), out -> out.matrix(Matmuls.structured(a.operand, b.operand)));
  }

  /** Returns {@code A·B} of dense matrices. */
  public static Dense matmul(Dense a, Dense b) {
    return (Dense) matmul((DeviceMatrix) a, b);
  }

  /** Returns {@code A·B} of diagonal matrices, in O(n). */
  public static Diagonal matmul(Diagonal a, Diagonal b) {
    return (Diagonal) matmul((DeviceMatrix) a, b);
  }

  /** Returns {@code A·x}. */
  public static DeviceVector matmul(DeviceMatrix a, DeviceVector x) {
    return Calls.run(
        "matmul", List.of(a, x), out -> out.vector(Matmuls.matmul(a.operand, x.operand)));
  }

  /** Returns {@code xᵀ·A}, with no conjugation. */
  public static DeviceVector matmul(DeviceVector x, DeviceMatrix a) {
    return Calls.run(
        "matmul",
        List.of(x, a),
        out -> out.vector(Matmuls.matmul(x.operand.transposed(), a.operand).transposed()));
  }

  /** Writes {@code A·B}, where B is a matrix or a vector. */
  public static <T extends DeviceArray> T matmulInto(DeviceMatrix a, DeviceArray b, T destination) {
    return Calls.into(
        "matmul", List.of(a, b), destination, to -> Matmuls.matmulInto(a.operand, b.operand, to));
  }

  // Singular values and eigenvalues

  /**
   * Returns the Moore–Penrose pseudo-inverse, without the singular values that the tolerance drops.
   * It costs O(mn·min(m, n)): a QR where that proves that none is dropped, and otherwise an SVD.
   * Only status words reach the host.
   *
   * <p>Of a {@link Diagonal} it is a {@code Diagonal}, in O(n). Of a {@link Kronecker} it is a
   * {@code Kronecker}, unless the cut-off drops some but not all of the products that one singular
   * value of a factor is part of. Otherwise it is {@link Dense}.
   *
   * @throws NonFiniteException if an entry is NaN or infinite
   */
  public static DeviceMatrix pinv(DeviceMatrix a, Tolerance tolerance) {
    return Calls.run("pinv", List.of(a), out -> out.matrix(Pinvs.structured(a.operand, tolerance)));
  }

  /** Returns {@link #pinv(DeviceMatrix, Tolerance)} with the default cut-off. */
  public static DeviceMatrix pinv(DeviceMatrix a) {
    return pinv(a, Tolerance.DEFAULT);
  }

  /** Returns {@link #pinv(DeviceMatrix, Tolerance)} of a dense matrix. */
  public static Dense pinv(Dense a, Tolerance tolerance) {
    return (Dense) pinv((DeviceMatrix) a, tolerance);
  }

  /** Returns {@link #pinv(DeviceMatrix)} of a dense matrix. */
  public static Dense pinv(Dense a) {
    return pinv(a, Tolerance.DEFAULT);
  }

  /** Returns {@link #pinv(DeviceMatrix, Tolerance)} of a diagonal matrix, in O(n). */
  public static Diagonal pinv(Diagonal a, Tolerance tolerance) {
    return (Diagonal) pinv((DeviceMatrix) a, tolerance);
  }

  /** Returns {@link #pinv(DeviceMatrix)} of a diagonal matrix, in O(n). */
  public static Diagonal pinv(Diagonal a) {
    return pinv(a, Tolerance.DEFAULT);
  }

  /** Writes the pseudo-inverse, with the default cut-off. */
  public static <T extends DeviceMatrix> T pinvInto(DeviceMatrix a, T destination) {
    return pinvInto(a, Tolerance.DEFAULT, destination);
  }

  /** Writes the pseudo-inverse. */
  public static <T extends DeviceMatrix> T pinvInto(
      DeviceMatrix a, Tolerance tolerance, T destination) {
    return Calls.into(
        "pinv", List.of(a), destination, to -> Pinvs.pinvInto(a.operand, tolerance, to));
  }

  /**
   * Returns the thin decomposition {@code A = U·Σ·Vᴴ}, in O(mn·min(m, n)). Each singular value is
   * accurate to a small multiple of epsilon times the largest.
   *
   * @throws NonFiniteException if an entry is NaN or infinite
   * @throws NotConvergedException if the iteration reaches its cap
   */
  public static Svd svd(DeviceMatrix a) {
    return Calls.run("svd", List.of(a), out -> new Svd(out, Svds.thin(a.operand)));
  }

  /** Returns the singular values of {@link #svd}, descending, for less work. */
  public static DeviceVector svdvals(DeviceMatrix a) {
    return Calls.run("svdvals", List.of(a), out -> out.vector(Svds.values(a.operand)));
  }

  /**
   * Returns {@code A = V·Λ·Vᴴ} of a square matrix, in O(n³). One that is not a {@link Hermitian} is
   * read by its upper half.
   *
   * @throws NonFiniteException if an entry that is read is NaN or infinite
   * @throws NotConvergedException if the iteration reaches its cap
   */
  public static Eigh eigh(DeviceMatrix a) {
    return Calls.run("eigh", List.of(a), out -> new Eigh(out, Eighs.decompose(a.operand)));
  }

  /** Returns the eigenvalues of {@link #eigh}, ascending. */
  public static DeviceVector eigvalsh(DeviceMatrix a) {
    return Calls.run("eigvalsh", List.of(a), out -> out.vector(Eighs.values(a.operand)));
  }

  /**
   * Returns how many of {@link #svdvals} are above the default cut-off. It waits for the device.
   */
  public static int rank(DeviceMatrix a) {
    return rank(a, Tolerance.DEFAULT);
  }

  /** Returns how many of {@link #svdvals} the tolerance keeps. It waits for the device. */
  public static int rank(DeviceMatrix a, Tolerance tolerance) {
    return Calls.run(
        "rank", List.of(a), _ -> Cutoff.of(tolerance, a.operand).rank(Svds.values(a.operand)));
  }

  /** Returns the largest of {@link #svdvals} over the smallest: infinity if that is 0. */
  public static DeviceScalar cond(DeviceMatrix a) {
    return Calls.run(
        "cond", List.of(a), out -> out.scalar(SpectralSolves.condition(Svds.values(a.operand))));
  }

  /** Returns {@link #nullspace(DeviceMatrix, Tolerance)} with the default cut-off. */
  public static Dense nullspace(DeviceMatrix a) {
    return nullspace(a, Tolerance.DEFAULT);
  }

  /**
   * Returns cols − rank orthonormal columns N with {@code A·N ≈ 0}, at the cost of {@link #svd}.
   */
  public static Dense nullspace(DeviceMatrix a, Tolerance tolerance) {
    return Calls.run(
        "nullspace", List.of(a), out -> out.dense(SpectralSolves.nullspace(a.operand, tolerance)));
  }
}
