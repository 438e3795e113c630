package org.tornadolinalg.internal.runtime;

/**
 * Where the entries of a sparse matrix stand, in one {@code I32} vector on the device: the start of
 * each row and the end of the last; each entry's column, ascending within its row; then three
 * numbers for each piece of a long row, and three for each long row.
 *
 * @param longest the most entries that a row has
 */
public record RowLayout(
    Strided indices, int rows, int cols, int entries, int longest, int pieces, int longRows) {
  /** A row with more entries is cut into pieces, each for a work group. */
  public static final int SHORT_ROW = 128;

  /** The most entries of a piece. */
  public static final int PIECE = 1024;

  public Strided starts() {
    return indices.rowRange(0, rows + 1);
  }

  public Strided columns() {
    return indices.rowRange(rows + 1, rows + 1 + entries);
  }

  /** Returns a matrix of each piece's row, its first place and its end. */
  public Strided pieceTable() {
    return table(0, pieces);
  }

  /** Returns a matrix of each long row's number, its first piece and the end of its pieces. */
  public Strided longRowTable() {
    return table(pieces, longRows);
  }

  private Strided table(int skipped, int count) {
    int first = rows + 1 + entries + 3 * skipped;
    return indices.rowRange(first, first + 3 * count).reshaped(count, 3);
  }

  /** Returns the layout that a copy of the indices has. */
  public RowLayout over(Strided copy) {
    return new RowLayout(copy, rows, cols, entries, longest, pieces, longRows);
  }
}
