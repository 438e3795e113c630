package org.tornadolinalg.internal.kernel.lang;

import java.util.ArrayList;
import java.util.List;
import org.tornadolinalg.DType;

/** A Kronecker product whose entries are computed from its factors as they are read. */
final class ProductMat extends Mat {
  private final List<Mat> factors;

  private record Entry(Mat factor, Val i, Val j) {}

  ProductMat(Arguments arguments, Form.Product form) {
    super(arguments, 2);
    factors = form.factors().stream().map(arguments::operand).toList();
  }

  @Override
  public DType dtype() {
    return factors.stream().map(Mat::dtype).reduce(DType.BOOL, DType::promote);
  }

  @Override
  public Val load(Val i, Val j) {
    return loadWidened(i, j, dtype());
  }

  @Override
  public Val loadWidened(Val i, Val j, DType wider) {
    List<Entry> entries = entries(i, j);
    Val value =
        wider.isFloating() && entries.size() > 2
            ? wideProduct(entries, wider).value()
            : entries.stream()
                .map(entry -> entry.factor.loadWidened(entry.i, entry.j, wider))
                .reduce(Val::times)
                .orElseThrow();
    return hasStructuralZeros() ? anyZero(entries).select(value.number(0), value) : value;
  }

  @Override
  public Wide loadWide(Val i, Val j, DType wider) {
    return wideProduct(entries(i, j), wider);
  }

  private static Wide wideProduct(List<Entry> entries, DType wider) {
    return entries.stream()
        .map(entry -> entry.factor.loadWide(entry.i, entry.j, wider))
        .reduce(Wide::times)
        .orElseThrow();
  }

  @Override
  public boolean hasStructuralZeros() {
    return factors.stream().anyMatch(Mat::hasStructuralZeros);
  }

  @Override
  public Val isStructuralZero(Val i, Val j) {
    return anyZero(entries(i, j));
  }

  private static Val anyZero(List<Entry> entries) {
    return entries.stream()
        .map(entry -> entry.factor.isStructuralZero(entry.i, entry.j))
        .reduce(Val::or)
        .orElseThrow();
  }

  /** Splits (i, j) into its digits, one pair for each factor. */
  private List<Entry> entries(Val i, Val j) {
    List<Entry> entries = new ArrayList<>();
    Val row = i;
    Val col = j;
    for (Mat factor : factors.subList(1, factors.size()).reversed()) {
      entries.addFirst(new Entry(factor, row.rem(factor.rows()), col.rem(factor.cols())));
      row = row.div(factor.rows());
      col = col.div(factor.cols());
    }
    entries.addFirst(new Entry(factors.getFirst(), row, col));
    return entries;
  }
}
