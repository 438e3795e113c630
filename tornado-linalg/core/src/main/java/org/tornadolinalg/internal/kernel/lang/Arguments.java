package org.tornadolinalg.internal.kernel.lang;

import org.tornadolinalg.DType;

/** Hands out positions in a launch's arguments: the operands' first, then the scalars. */
final class Arguments {
  private final Tree tree;
  private int next;

  Arguments(Tree tree) {
    this.tree = tree;
  }

  Tree tree() {
    return tree;
  }

  int count() {
    return next;
  }

  int reserve(int count) {
    next += count;
    return next - count;
  }

  Mat operand(Form form) {
    return switch (form) {
      case Form.Stored stored -> new StoredMat(this, stored);
      case Form.Window window -> new WindowMat(this, window);
      case Form.Compressed compressed -> new CompressedMat(this, compressed);
      case Form.Product product -> new ProductMat(this, product);
    };
  }

  Val scalar(DType type) {
    if (type.isComplex()) {
      return Val.complex(scalar(type.realType()), scalar(type.realType()));
    }
    return new Val(tree, tree.parameter(reserve(1), type));
  }
}
