package org.tornadolinalg.internal.ops.product;

import static org.tornadolinalg.internal.spi.Description.WARP;

import org.tornadolinalg.internal.kernel.lang.Cells;
import org.tornadolinalg.internal.kernel.lang.Group;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.kernel.lang.Var;
import org.tornadolinalg.internal.ops.support.LongSum;

/** Products in which no entry is used twice, so that tiles would not help. */
final class MatrixVector {

  private static final Kernel GEMV = Kernel.perGroup("gemv", MatrixVector::define);

  private static final Kernel ENTRYWISE =
      Kernel.perElement(
          "gemm_small",
          2,
          k -> {
            Update.Terms terms = Update.Terms.take(k);
            Var sum = k.variable(terms.zero());
            k.loop(terms.a().cols(), p -> sum.add(terms.product(k.index(0), p, k.index(1))));
            terms.finish(k.index(0), k.index(1), sum.get());
          });

  private MatrixVector() {}

  /** Runs an update whose C is one column. */
  static void launch(Update update) {
    boolean byColumns = Update.isByColumns(update.a());
    int rows = rowsPerGroup(update.c().engine().description().groupSize(), byColumns);
    update.launchOf(GEMV).options(byColumns).over(Math.ceilDiv(update.c().rows(), rows));
  }

  /** Runs an update with a short inner dimension, one item for each entry of C. */
  static void launchEntrywise(Update update) {
    update.launchOf(ENTRYWISE).over(update.c().rows(), update.c().cols());
  }

  private static int rowsPerGroup(int groupSize, boolean byColumns) {
    int warp = Math.min(WARP, groupSize);
    return byColumns ? warp : groupSize / warp;
  }

  /** Several lanes share each row; neighbouring items take neighbouring addresses of A. */
  private static void define(Group g) {
    Update.Terms terms = Update.Terms.take(g);
    boolean byColumns = g.flag();
    int rows = rowsPerGroup(g.size(), byColumns);
    int lanes = g.size() / rows;
    Val firstRow = g.index(0).times(rows);
    Cells partial = g.shared(terms.c().dtype(), g.size());
    g.phase(
        me -> {
          Val row =
              byColumns ? me.and(rows - 1) : me.shiftRight(Integer.numberOfTrailingZeros(lanes));
          Val lane =
              byColumns ? me.shiftRight(Integer.numberOfTrailingZeros(rows)) : me.and(lanes - 1);
          Val i = firstRow.plus(row);
          Val length = i.lessThan(terms.c().rows()).select(terms.a().cols(), g.integer(0));
          Val sum =
              LongSum.of(
                  g, lane, length, lanes, terms.zero(), p -> terms.product(i, p, g.integer(0)));
          partial.store(row.times(lanes).plus(lane), sum);
        });
    g.combine(partial, lanes, Val::plus);
    g.forEach(
        terms.c().rows().minus(firstRow).min(g.integer(rows)),
        row -> terms.finish(firstRow.plus(row), g.integer(0), partial.load(row.times(lanes))));
  }
}
