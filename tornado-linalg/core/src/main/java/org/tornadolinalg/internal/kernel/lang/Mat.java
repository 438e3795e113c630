package org.tornadolinalg.internal.kernel.lang;

import org.tornadolinalg.DType;

/**
 * An operand inside a kernel. Its form supplies the index arithmetic, the conjugation and the
 * entries that are not stored while the tree is built, so a definition reads like its formula. A
 * vector is a matrix of one column. Indices must be in range.
 */
public abstract sealed class Mat permits StoredMat, WindowMat, ProductMat, CompressedMat {
  final Tree tree;
  private final int firstArgument;

  Mat(Arguments arguments, int count) {
    tree = arguments.tree();
    firstArgument = arguments.reserve(count);
  }

  Mat(Mat original) {
    tree = original.tree;
    firstArgument = original.firstArgument;
  }

  /**
   * Returns the matrix so many elements further on in the buffer: another of a batch. A computed
   * operand is a batch of one, and stays where it is.
   */
  public Mat advanced(Val elements) {
    return this;
  }

  final Val argument(int position) {
    return new Val(tree, tree.parameter(firstArgument + position, DType.I32));
  }

  public final Val rows() {
    return argument(0);
  }

  public final Val cols() {
    return argument(1);
  }

  public abstract DType dtype();

  public Structure structure() {
    return Structure.COMPUTED;
  }

  /** Returns the entry that the dense copy has at (i, j). */
  public abstract Val load(Val i, Val j);

  /** Returns an entry, computed in the precision of a wider type. A real entry stays real. */
  public Val loadWidened(Val i, Val j, DType wider) {
    return load(i, j).cast(dtype().isComplex() ? wider : wider.realType());
  }

  /**
   * Returns {@link #loadWidened} of a floating type, even beyond its range. Structural zeros are
   * left to {@link #keepingZero}.
   */
  public Wide loadWide(Val i, Val j, DType wider) {
    return Wide.of(loadWidened(i, j, wider));
  }

  /** Returns entry i of a vector. */
  public final Val load(Val i) {
    return load(i, integer(0));
  }

  /** Returns entry i of a vector, or the value of a scalar at 0. */
  public final Val load(int i) {
    return load(integer(i));
  }

  /** Writes a stored entry, cast to the element type. */
  public void store(Val i, Val j, Val value) {
    tree.require(false, "a computed operand is written");
  }

  /** Writes entry i of a vector. */
  public final void store(Val i, Val value) {
    store(i, integer(0), value);
  }

  /** Writes entry i of a vector, or a scalar at 0. */
  public final void store(int i, Val value) {
    store(integer(i), value);
  }

  /** Returns whether (i, j) has a place in memory. */
  public Val isStored(Val i, Val j) {
    return Val.constant(tree, DType.BOOL, 0);
  }

  /** Returns whether the form makes any entry zero. */
  public abstract boolean hasStructuralZeros();

  /** Returns whether the form makes (i, j) zero; such a zero stays exact beside infinity. */
  public abstract Val isStructuralZero(Val i, Val j);

  /** Returns {@code product}, of which entry (i, j) is a factor, or 0 if that is a structural 0. */
  public final Val keepingZero(Val i, Val j, Val product) {
    return hasStructuralZeros()
        ? isStructuralZero(i, j).select(product.number(0), product)
        : product;
  }

  final Val integer(int value) {
    return Val.constant(tree, DType.I32, value);
  }
}
