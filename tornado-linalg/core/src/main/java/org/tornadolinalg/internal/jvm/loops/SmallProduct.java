package org.tornadolinalg.internal.jvm.loops;

import java.util.Arrays;

/**
 * Multiplies small matrices that are not packed. It works in whole blocks: it reads past the last
 * row and column, and writes there what later stores replace.
 */
public final class SmallProduct extends Loop<SmallProduct.Form> {
  public static final int ROWS = 4;
  public static final int VECTORS = 2;

  /** B is k×n and C m×n, both by rows with no gaps. Successive As and Bs lie {@code apart}. */
  @FunctionalInterface
  public interface Form {
    void run(
        Numbers a,
        int aAt,
        int aApart,
        int rowStride,
        int colStride,
        Numbers b,
        int bAt,
        int bApart,
        Numbers c,
        int cAt,
        int count,
        int m,
        int k,
        int n);
  }

  SmallProduct(Precision precision) {
    super(precision, Form.class);
  }

  @Override
  void write(LoopCode k) {
    Memory a = k.memory();
    Index aApart = k.index();
    Index rowStride = k.index();
    Index colStride = k.index();
    Memory b = k.memory();
    Index bApart = k.index();
    Memory c = k.memory();
    Index count = k.index();
    Index m = k.index();
    Index terms = k.index();
    Index n = k.index();
    int width = VECTORS * k.lanes;
    ShortLoops s = new ShortLoops(k, n);
    Index lastBlock = k.roundedDown(n.plus(-1), width);
    Index sizeOfB = k.product(terms, n);
    Index sizeOfC = k.product(m, n);
    s.loop(
        count,
        _ -> {
          s.loop(
              Index.ZERO,
              m,
              ROWS,
              i ->
                  s.loop(
                      Index.ZERO,
                      n,
                      width,
                      done -> {
                        Index j = lastBlock.plus(done.times(-1));
                        Index left = k.variable(a.start().plus(k.product(i, rowStride)));
                        Value[] sums = new Value[ROWS * VECTORS];
                        Arrays.setAll(sums, _ -> k.zero(k.lanes));
                        Index right = b.start().plus(j);
                        s.loop(
                            right,
                            right.plus(sizeOfB),
                            n,
                            at -> {
                              k.addOuterProduct(
                                  sums,
                                  VECTORS,
                                  r -> a.at(left).plus(rowStride.times(r)),
                                  b.at(at));
                              s.advance(left, colStride);
                            });
                        Memory corner = c.plus(k.product(i, n)).plus(j);
                        for (int t = 0; t < sums.length; t++) {
                          Memory row = corner.plus(n.times(t / VECTORS));
                          k.store(row.plus(t % VECTORS * k.lanes), sums[t]);
                        }
                      }));
          s.advance(a.start(), aApart);
          s.advance(b.start(), bApart);
          s.advance(c.start(), sizeOfC);
        });
  }

  @Override
  void drill(Form form, Drill d) {
    int k = d.trips();
    form.run(
        d.x, 0, 1, k, 1, d.x, 0, 1, d.y, 0, 1 + d.few() / 2, 1 + d.few(), k, 1 + d.count() / 2);
  }
}
