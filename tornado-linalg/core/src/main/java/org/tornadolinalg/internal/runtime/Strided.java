package org.tornadolinalg.internal.runtime;

import java.util.List;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Form;
import org.tornadolinalg.internal.kernel.lang.Order;
import org.tornadolinalg.internal.kernel.lang.Structure;

/**
 * An operand in one buffer: stored entry (i, j) is element {@code offset + i * rowStride + j *
 * colStride}. A diagonal matrix has column stride 0.
 *
 * <p>The methods that return a part of it ({@link #part}, {@link #column}, …) ignore its structure
 * and give plain memory; {@link #slice} and {@link #diagonal} respect it.
 */
public record Strided(
    Storage storage,
    DType dtype,
    int offset,
    int rows,
    int cols,
    int rowStride,
    int colStride,
    boolean conjugate,
    Order order,
    Structure structure)
    implements Operand {

  /** Describes a whole buffer as a matrix stored by rows. */
  public static Strided matrix(Storage storage, DType dtype, int rows, int cols) {
    return new Strided(
        storage, dtype, 0, rows, cols, cols, 1, false, Order.BY_ROWS, Structure.GENERAL);
  }

  @Override
  public Engine engine() {
    return storage.engine();
  }

  /** Returns whether every entry is stored. */
  public boolean isGeneral() {
    return structure == Structure.GENERAL;
  }

  /** Returns whether the entries are all stored, row after row, with no gap. */
  public boolean isContiguous() {
    return isGeneral() && (cols <= 1 || colStride == 1) && (rows <= 1 || rowStride == cols);
  }

  @Override
  public Strided transposed() {
    return structure == Structure.DIAGONAL
        ? this
        : with(
            offset, cols, rows, colStride, rowStride, order.transposed(), structure.transposed());
  }

  @Override
  public Strided conjugated() {
    return dtype.isComplex()
        ? new Strided(
            storage, dtype, offset, rows, cols, rowStride, colStride, !conjugate, order, structure)
        : this;
  }

  @Override
  public Strided adjoint() {
    return transposed().conjugated();
  }

  /** Returns the same memory, read with another structure. Neither structure is diagonal. */
  public Strided as(Structure other) {
    return with(offset, rows, cols, rowStride, colStride, order, other);
  }

  /** Returns the diagonal matrix of this vector. */
  public Strided asDiagonal() {
    return with(offset, rows, rows, rowStride, 0, vectorOrder(), Structure.DIAGONAL);
  }

  @Override
  public Operand slice(int row, int rowStep, int height, int col, int colStep, int width) {
    return isGeneral()
        ? part(row, rowStep, height, col, colStep, width)
        : Operand.super.slice(row, rowStep, height, col, colStep, width);
  }

  @Override
  public Operand diagonal() {
    boolean asStored =
        !structure.hasUnitDiagonal() && !(structure.isHermitian() && dtype.isComplex());
    return asStored ? storedDiagonal() : Operand.super.diagonal();
  }

  /** Returns the memory of the diagonal as a vector. */
  public Strided storedDiagonal() {
    Order along = structure == Structure.DIAGONAL ? order : Order.SCATTERED;
    return with(
        offset, Math.min(rows, cols), 1, rowStride + colStride, 0, along, Structure.GENERAL);
  }

  public Strided part(int row, int col, int height, int width) {
    return part(row, 1, height, col, 1, width);
  }

  public Strided part(int row, int rowStep, int height, int col, int colStep, int width) {
    boolean keepsOrder = order == Order.BY_ROWS ? colStep == 1 : rowStep == 1;
    int first = offset + row * rowStride + col * colStride;
    Order result = keepsOrder ? order : Order.SCATTERED;
    return with(
        first, height, width, rowStride * rowStep, colStride * colStep, result, Structure.GENERAL);
  }

  /** Returns the rows from {@code from} to below {@code to}. */
  public Strided rowRange(int from, int to) {
    return part(from, 0, to - from, cols);
  }

  /** Returns the columns from {@code from} to below {@code to}. */
  public Strided columnRange(int from, int to) {
    return part(0, from, rows, to - from);
  }

  /** Returns a column as a vector. */
  public Strided column(int j) {
    return with(offset + j * colStride, rows, 1, rowStride, 0, vectorOrder(), Structure.GENERAL);
  }

  /** Returns it with both rows and columns in reverse, which turns an upper half into a lower. */
  public Strided reversed() {
    return part(rows - 1, -1, rows, cols - 1, -1, cols).as(structure.transposed());
  }

  /** Returns contiguous entries as a matrix of another shape. */
  public Strided reshaped(int height, int width) {
    return with(offset, height, width, width, 1, Order.BY_ROWS, Structure.GENERAL);
  }

  /** Returns contiguous entries as a vector. */
  public Strided flat() {
    return reshaped(1, rows * cols).transposed();
  }

  /** Returns whether the two might have an element in common. */
  public boolean sharesMemoryWith(Strided other) {
    return storage.equals(other.storage)
        && !isEmpty()
        && !other.isEmpty()
        && end(-1) <= other.end(1)
        && other.end(-1) <= end(1);
  }

  /** Returns whether each entry lies where the other's does, so that an update in place is safe. */
  public boolean coincidesWith(Strided other) {
    return storage.equals(other.storage)
        && offset == other.offset
        && rows == other.rows
        && cols == other.cols
        && (rows == 1 || rowStride == other.rowStride)
        && (cols == 1 || colStride == other.colStride)
        && structure == other.structure;
  }

  /** Returns the highest element for direction 1, and the lowest for -1. */
  private long end(int direction) {
    long down = Math.max(0, (rows - 1L) * rowStride * direction);
    long across = Math.max(0, (cols - 1L) * colStride * direction);
    return offset + direction * (down + across);
  }

  @Override
  public List<Strided> parts() {
    return List.of(this);
  }

  @Override
  public Form form() {
    boolean specialised = engine().tuning().specialisesStrides();
    return new Form.Stored(dtype, structure, conjugate, specialised ? order : Order.SCATTERED);
  }

  @Override
  public void bind(Binding binding) {
    binding.buffer(storage).add(rows).add(cols).add(offset).add(rowStride).add(colStride);
  }

  private Order vectorOrder() {
    return order == Order.BY_COLUMNS ? order : Order.SCATTERED;
  }

  private Strided with(
      int first, int height, int width, int down, int across, Order by, Structure kind) {
    return new Strided(storage, dtype, first, height, width, down, across, conjugate, by, kind);
  }
}
