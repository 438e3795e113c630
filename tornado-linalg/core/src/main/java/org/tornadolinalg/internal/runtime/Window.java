package org.tornadolinalg.internal.runtime;

import java.util.List;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Form;
import org.tornadolinalg.internal.kernel.lang.Structure;

/** A read-only part of a structured operand: entry (i, j) is the base's at the mapped indices. */
public record Window(Operand base, int rows, int cols, Affine row, Affine col) implements Operand {
  /** The index {@code origin + i * perRow + j * perColumn}. */
  public record Affine(int origin, int perRow, int perColumn) {
    Affine transposed() {
      return new Affine(origin, perColumn, perRow);
    }

    Affine after(Affine i, Affine j) {
      return new Affine(
          origin + perRow * i.origin + perColumn * j.origin,
          perRow * i.perRow + perColumn * j.perRow,
          perRow * i.perColumn + perColumn * j.perColumn);
    }
  }

  /** A window of a window is one window, so that slicing again selects no new kernel. */
  public Window {
    if (base instanceof Window inner) {
      Affine i = row;
      row = inner.row.after(i, col);
      col = inner.col.after(i, col);
      base = inner.base;
    }
  }

  @Override
  public Engine engine() {
    return base.engine();
  }

  @Override
  public DType dtype() {
    return base.dtype();
  }

  @Override
  public Structure structure() {
    return Structure.COMPUTED;
  }

  @Override
  public Window transposed() {
    return new Window(base, cols, rows, row.transposed(), col.transposed());
  }

  @Override
  public Window conjugated() {
    return new Window(base.conjugated(), rows, cols, row, col);
  }

  @Override
  public List<Strided> parts() {
    return base.parts();
  }

  @Override
  public Form form() {
    return new Form.Window(base.form());
  }

  @Override
  public void bind(Binding binding) {
    binding.add(rows).add(cols);
    binding.add(row.origin).add(row.perRow).add(row.perColumn);
    binding.add(col.origin).add(col.perRow).add(col.perColumn);
    base.bind(binding);
  }
}
