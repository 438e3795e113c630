package org.tornadolinalg.internal.kernel.lang;

import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.tree.Memory;
import org.tornadolinalg.internal.kernel.tree.Reg;
import org.tornadolinalg.internal.kernel.tree.Stmt;

/** Memory seen as a flat array of elements, complex ones interleaved. */
public final class Cells {
  private final Tree tree;
  private final Memory memory;
  private final DType dtype;

  Cells(Tree tree, Memory memory, DType dtype) {
    this.tree = tree;
    this.memory = memory;
    this.dtype = dtype;
  }

  public DType dtype() {
    return dtype;
  }

  public Val load(Val index) {
    if (!dtype.isComplex()) {
      return new Val(tree, loadNumber(index));
    }
    Val first = index.times(2);
    return new Val(tree, loadNumber(first), loadNumber(first.plus(1)));
  }

  public Val load(int index) {
    return load(Val.constant(tree, DType.I32, index));
  }

  /** Stores a value, cast to the element type. */
  public void store(Val index, Val value) {
    Val converted = value.cast(dtype);
    Val first = dtype.isComplex() ? index.times(2) : index;
    tree.add(new Stmt.Store(memory, address(first), converted.re));
    if (converted.im != null) {
      tree.add(new Stmt.Store(memory, address(first.plus(1)), converted.im));
    }
  }

  public void store(int index, Val value) {
    store(Val.constant(tree, DType.I32, index), value);
  }

  private Reg loadNumber(Val index) {
    Reg target = tree.register(memory.type(), false);
    tree.add(new Stmt.Load(target, memory, address(index)));
    return target;
  }

  private Reg address(Val index) {
    tree.require(index.dtype() == DType.I32, "an index is not an int");
    return index.re;
  }
}
