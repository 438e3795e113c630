package org.tornadolinalg.internal.runtime;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Form;
import org.tornadolinalg.internal.kernel.lang.Structure;

/** A sparse matrix in compressed rows, or the transpose or conjugate of one. It never changes. */
public final class Compressed implements Operand {
  /** What all views of one matrix share. */
  private static final class Stored {
    final RowLayout layout;
    final Strided values;
    @Nullable Stored transpose;

    Stored(RowLayout layout, Strided values) {
      this.layout = layout;
      this.values = values;
    }
  }

  private final Stored stored;
  private final boolean turned;
  private final boolean conjugate;

  /** Takes a contiguous floating vector with a value for each place of the layout. */
  public Compressed(RowLayout layout, Strided values) {
    this(new Stored(layout, values), false, false);
  }

  private Compressed(Stored stored, boolean turned, boolean conjugate) {
    this.stored = stored;
    this.turned = turned;
    this.conjugate = conjugate;
  }

  /** Returns whether any entry of an operand comes from a sparse matrix. */
  public static boolean occursIn(Operand operand) {
    return switch (operand) {
      case Compressed _ -> true;
      case Window window -> occursIn(window.base());
      case Product product -> product.factors().stream().anyMatch(Compressed::occursIn);
      default -> false;
    };
  }

  /**
   * Returns the layout in memory, which is that of the transpose if this view {@link #isTurned}.
   */
  public RowLayout layout() {
    return stored.layout;
  }

  /** Returns the stored entries, in the layout's order. */
  public Strided values() {
    return conjugate ? stored.values.conjugated() : stored.values;
  }

  public boolean isTurned() {
    return turned;
  }

  /** Returns the same view of other values, which shares the layout. */
  public Compressed withValues(Strided values) {
    return withValues(stored.layout, values);
  }

  /** Returns the same view of other values in an equal layout. */
  public Compressed withValues(RowLayout layout, Strided values) {
    return new Compressed(new Stored(layout, values), turned, false);
  }

  /**
   * Returns the same matrix, not turned. A turned view has its rows made once, and they are kept
   * for as long as the matrix is.
   *
   * @param compress returns a turned view's entries in new memory
   */
  public Compressed byRows(UnaryOperator<Compressed> compress) {
    if (!turned) {
      return this;
    }
    Stored rows = stored.transpose;
    if (rows == null) {
      Compressed plain = new Compressed(stored, true, false);
      rows = engine().keptWith(stored.values, () -> compress.apply(plain)).stored;
      stored.transpose = rows;
    }
    return new Compressed(rows, false, conjugate);
  }

  @Override
  public Engine engine() {
    return stored.values.engine();
  }

  @Override
  public DType dtype() {
    return stored.values.dtype();
  }

  @Override
  public int rows() {
    return turned ? stored.layout.cols() : stored.layout.rows();
  }

  @Override
  public int cols() {
    return turned ? stored.layout.rows() : stored.layout.cols();
  }

  @Override
  public Structure structure() {
    return Structure.COMPUTED;
  }

  @Override
  public Compressed transposed() {
    return new Compressed(stored, !turned, conjugate);
  }

  @Override
  public Compressed conjugated() {
    return dtype().isComplex() ? new Compressed(stored, turned, !conjugate) : this;
  }

  @Override
  public Compressed adjoint() {
    return transposed().conjugated();
  }

  @Override
  public List<Strided> parts() {
    return List.of(stored.layout.indices(), stored.values);
  }

  @Override
  public Form form() {
    return new Form.Compressed(stored.layout.indices().form(), values().form(), turned);
  }

  @Override
  public void bind(Binding binding) {
    int steps = Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(0, layout().longest() - 1));
    binding.add(rows()).add(cols()).add(steps);
    stored.layout.indices().bind(binding);
    stored.values.bind(binding);
  }
}
