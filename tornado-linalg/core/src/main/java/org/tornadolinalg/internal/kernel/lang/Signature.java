package org.tornadolinalg.internal.kernel.lang;

import java.util.List;

/**
 * All that selects a compiled kernel. Sizes, strides and captured numbers are no part of it.
 *
 * @param options values with {@code equals} that the definition reads while it builds the tree
 */
public record Signature(Kernel kernel, List<Form> operands, List<Object> options) {
  // Written out: a record's own are slow to start, and every launch calls them.
  @Override
  public int hashCode() {
    return (kernel.hashCode() * 31 + operands.hashCode()) * 31 + options.hashCode();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Signature that
        && kernel.equals(that.kernel)
        && operands.equals(that.operands)
        && options.equals(that.options);
  }
}
