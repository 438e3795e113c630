package org.tornadolinalg.spark;

import java.util.Comparator;
import java.util.List;
import java.util.stream.StreamSupport;
import org.apache.spark.api.java.JavaRDD;
import org.tornadolinalg.Device;

/**
 * Merges the partitions' summaries by a tree whose shape depends on their number alone. Spark's
 * {@code treeAggregate} merges in the order of arrival, so a retry or a slow executor would change
 * the last bits.
 */
final class Tree {
  private static final int MOST_BRANCHES = 16;

  /** The numbers that one task, or the driver, is sent to merge; but always two pieces. */
  private static final long MOST_NUMBERS = 1 << 23;

  private Tree() {}

  /** Makes one pass over the rows. The root is merged on the driver's device. */
  static Piece reduce(Source source, Recipe recipe, Summary summary, Device device) {
    Pass pass = Pass.over(source, recipe);
    long width = recipe.cols() + 1L;
    int branches = Math.clamp(MOST_NUMBERS / (width * width), 2, MOST_BRANCHES);
    List<Piece> top =
        Jobs.run(() -> narrowed(leaves(source, pass, summary), branches, pass, summary).collect());
    return merge(0, top, summary, Worker.on(device));
  }

  private static JavaRDD<Piece> leaves(Source source, Pass pass, Summary summary) {
    return source
        .rows()
        .mapPartitionsWithIndex(
            (index, rows) -> {
              if (!rows.hasNext()) {
                return List.<Piece>of().iterator();
              }
              Blocks blocks = pass.blocks(rows);
              Table table = summary.of(blocks);
              return List.of(new Piece(index, blocks.reader().count(), table)).iterator();
            },
            false);
  }

  private static JavaRDD<Piece> narrowed(
      JavaRDD<Piece> level, int branches, Pass pass, Summary summary) {
    if (level.getNumPartitions() <= branches) {
      return level;
    }
    JavaRDD<Piece> above =
        level
            .groupBy(
                piece -> piece.index / branches, Math.ceilDiv(level.getNumPartitions(), branches))
            .map(
                group ->
                    merge(
                        group._1(), group._2(), summary, ExecutorDevice.forTask(pass.settings())));
    return narrowed(above, branches, pass, summary);
  }

  private static Piece merge(int index, Iterable<Piece> pieces, Summary summary, Worker worker) {
    List<Piece> ordered =
        StreamSupport.stream(pieces.spliterator(), false)
            .sorted(Comparator.comparingInt(piece -> piece.index))
            .toList();
    Table merged =
        ordered.stream()
            .map(piece -> piece.table)
            .reduce((first, second) -> worker.turn(device -> summary.merge(first, second, device)))
            .orElseGet(summary::empty);
    return new Piece(index, ordered.stream().mapToLong(piece -> piece.rows).sum(), merged);
  }
}
