package org.tornadolinalg.internal.ops.sparse;

import java.lang.foreign.MemorySegment;
import java.nio.IntBuffer;
import org.tornadolinalg.DType;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.internal.runtime.Compressed;
import org.tornadolinalg.internal.runtime.Engine;
import org.tornadolinalg.internal.runtime.RowLayout;
import org.tornadolinalg.internal.runtime.Strided;

/** Moves the places of sparse matrices between the host and a device. */
public final class Layouts {
  private Layouts() {}

  /** Uploads a matrix, given a floating vector with a value for each place. */
  public static Compressed upload(Engine engine, Sparsity sparsity, HostArray values) {
    Strided stored = engine.vector(values.dtype(), sparsity.entries());
    engine.upload(values.data(), stored);
    return new Compressed(upload(engine, sparsity), stored);
  }

  /** Returns a new layout, in which the long rows are cut into pieces. */
  public static RowLayout upload(Engine engine, Sparsity sparsity) {
    int rows = sparsity.rows();
    int[] starts = sparsity.starts();
    int longest = 0;
    int pieces = 0;
    int longRows = 0;
    for (int i = 0; i < rows; i++) {
      longest = Math.max(longest, sparsity.length(i));
      if (sparsity.length(i) > RowLayout.SHORT_ROW) {
        pieces += Math.ceilDiv(sparsity.length(i), RowLayout.PIECE);
        longRows++;
      }
    }
    long length = rows + 1L + sparsity.entries() + 3L * (pieces + longRows);
    Strided indices = engine.vector(DType.I32, length);
    IntBuffer all = IntBuffer.allocate(indices.rows()).put(starts).put(sparsity.columns());
    int firstPiece = all.position();
    IntBuffer table = IntBuffer.allocate(3 * longRows);
    for (int i = 0; table.hasRemaining(); i++) {
      if (sparsity.length(i) > RowLayout.SHORT_ROW) {
        table.put(i).put((all.position() - firstPiece) / 3);
        for (int p = starts[i]; p < starts[i + 1]; p += RowLayout.PIECE) {
          all.put(i).put(p).put(Math.min(p + RowLayout.PIECE, starts[i + 1]));
        }
        table.put((all.position() - firstPiece) / 3);
      }
    }
    engine.upload(MemorySegment.ofArray(all.put(table.array()).array()), indices);
    return new RowLayout(
        indices, rows, sparsity.cols(), sparsity.entries(), longest, pieces, longRows);
  }

  /** Downloads the places of a matrix, as the view has them. */
  public static Sparsity download(Compressed a) {
    RowLayout layout = a.layout();
    int[] starts = new int[layout.rows() + 1];
    int[] columns = new int[layout.entries()];
    a.engine().download(layout.starts(), MemorySegment.ofArray(starts));
    a.engine().download(layout.columns(), MemorySegment.ofArray(columns));
    Sparsity stored = new Sparsity(layout.rows(), layout.cols(), starts, columns);
    return a.isTurned() ? stored.transposed() : stored;
  }
}
