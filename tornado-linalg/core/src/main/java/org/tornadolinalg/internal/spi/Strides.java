package org.tornadolinalg.internal.spi;

/**
 * Where a matrix lies in a run of elements: entry (i, j) is element {@code offset + i * rowStride +
 * j * colStride}, conjugated if the flag says so. Strides may be 0 or negative. A subclass adds
 * only what the elements are, and where; a batch is one of these, a count and a third stride.
 *
 * @param <S> the subclass, of which each view is too
 */
public abstract class Strides<S extends Strides<S>> {
  protected final int offset;
  protected final int rows;
  protected final int cols;
  protected final int rowStride;
  protected final int colStride;
  protected final boolean conjugate;
  protected final Order order;

  protected Strides(
      int offset,
      int rows,
      int cols,
      int rowStride,
      int colStride,
      boolean conjugate,
      Order order) {
    this.offset = offset;
    this.rows = rows;
    this.cols = cols;
    this.rowStride = rowStride;
    this.colStride = colStride;
    this.conjugate = conjugate;
    this.order = order;
  }

  /** Takes the place of another. */
  protected Strides(Strides<?> at, boolean conjugate) {
    this(at.offset, at.rows, at.cols, at.rowStride, at.colStride, conjugate, at.order);
  }

  /** Returns another matrix in the same elements, conjugated as this one is. */
  public abstract S view(int first, int height, int width, int down, int across, Order by);

  public final int offset() {
    return offset;
  }

  public final int rows() {
    return rows;
  }

  public final int cols() {
    return cols;
  }

  public final int rowStride() {
    return rowStride;
  }

  public final int colStride() {
    return colStride;
  }

  public final boolean conjugate() {
    return conjugate;
  }

  public final Order order() {
    return order;
  }

  public S transposed() {
    return view(offset, cols, rows, colStride, rowStride, order.transposed());
  }

  public final S part(int row, int col, int height, int width) {
    return part(row, 1, height, col, 1, width);
  }

  public final S part(int row, int rowStep, int height, int col, int colStep, int width) {
    boolean keepsOrder = order == Order.BY_ROWS ? colStep == 1 : rowStep == 1;
    int first = offset + row * rowStride + col * colStride;
    Order by = keepsOrder ? order : Order.SCATTERED;
    return view(first, height, width, rowStride * rowStep, colStride * colStep, by);
  }

  /** Returns the rows from {@code from} to below {@code to}. */
  public final S rowRange(int from, int to) {
    return part(from, 0, to - from, cols);
  }

  /** Returns the columns from {@code from} to below {@code to}. */
  public final S columnRange(int from, int to) {
    return part(0, from, rows, to - from);
  }

  public S column(int j) {
    return columnRange(j, j + 1);
  }

  public final S upsideDown() {
    return part(rows - 1, -1, rows, 0, 1, cols);
  }

  /** Returns it with both rows and columns in reverse, which turns an upper half into a lower. */
  public S reversed() {
    return part(rows - 1, -1, rows, cols - 1, -1, cols);
  }
}
