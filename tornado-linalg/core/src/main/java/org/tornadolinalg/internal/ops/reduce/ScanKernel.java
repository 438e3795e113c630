package org.tornadolinalg.internal.ops.reduce;

import java.util.List;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Group;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Val;

/**
 * The one scan kernel. It combines strictly from left to right, so the operator need not commute.
 * An exclusive scan is the inclusive one of the entries moved one place on.
 */
final class ScanKernel {
  /** What a launch reads and writes. */
  enum Stage {
    /** Entries in; the total of each chunk out. */
    TOTALS,
    /** Those totals in; what precedes each chunk out. */
    CARRIES,
    /** Entries in, and the carries if a line has several chunks; results out. */
    RESULTS
  }

  static final Kernel KERNEL = Kernel.perGroup("scan_lines", g -> new ScanKernel(g).define());

  private final Group g;
  private final Stage stage;

  /** The carries, or in the first stage the totals. */
  private final States.Global chunks;

  /** The totals in the second stage; otherwise the input, then any output. */
  private final List<Mat> operands;

  private final Tile tile;
  private final Val shift;
  private final Reducer reducer;

  private ScanKernel(Group g) {
    this.g = g;
    ReducerChoice chosen = g.option(ReducerChoice.class);
    stage = g.option(Stage.class);
    chunks = States.Global.take(g, chosen);
    operands = g.remainingOperands();
    tile = new Tile(g);
    shift = g.intScalar();
    reducer = chosen.open(g);
  }

  private void define() {
    if (tile.isSerial()) {
      States.Shared carries = States.Shared.of(g, reducer, Tiling.SERIAL_LINES);
      g.forEach(tile.height(), line -> carries.store(line, carryInto(line)));
      g.phase(_ -> tile.walk((line, from, to) -> scanAlone(carries, line, from, to)));
      if (stage == Stage.TOTALS) {
        g.forEach(tile.height(), line -> storeTotal(line, carries.load(line)));
      }
    } else {
      new Together().scan();
    }
  }

  private void scanAlone(States.Shared carries, Val line, Val from, Val to) {
    Val i = tile.firstLine.plus(line);
    g.loop(
        from,
        to,
        g.integer(Tile.RUN),
        start -> {
          List<Val> before = carries.load(line);
          States.Variable run = States.Variable.of(g, reducer.identity(g));
          g.loop(
              start,
              start.plus(Tile.RUN).min(to),
              j -> {
                g.when(j.atLeast(shift), () -> run.set(append(run.get(), i, j.minus(shift))));
                if (stage != Stage.TOTALS) {
                  write(i, j, reducer.combine(g, before, run.get()));
                }
              });
          carries.store(line, reducer.combine(g, before, run.get()));
        });
  }

  /**
   * The scan by many items. A step passes through shared memory, so that global memory is read and
   * written by neighbours side by side, while each item scans a few consecutive entries.
   */
  private final class Together {
    private final int share = share();
    private final States.Shared staged = States.Shared.of(g, reducer, share * g.size());

    /** The totals of the items' shares, in two halves that are read and written in turn. */
    private final States.Shared totals = States.Shared.of(g, reducer, 2 * g.size());

    private final States.Variable carry = States.Variable.perItem(g, reducer.identity(g));

    /** Odd, to spread over the banks of shared memory, and small enough to fit in 32 KB. */
    private int share() {
      int bytes =
          reducer.stateTypes().stream().mapToInt(type -> Math.max(4, type.byteSize())).sum();
      return bytes <= 12 ? 7 : bytes <= 24 ? 3 : 1;
    }

    void scan() {
      g.phase(me -> carry.set(carryInto(me.shiftRight(tile.laneBits))));
      g.loop(
          tile.from,
          tile.to,
          tile.lanes.times(share),
          start -> {
            g.phase(me -> forEachPlace(me, start, this::stageEntry));
            g.phase(this::scanShare);
            g.loop(tile.laneBits, level -> g.phase(me -> scanTotals(me, level)));
            g.phase(me -> finishStep(me, start));
          });
      if (stage == Stage.TOTALS) {
        g.forEach(tile.height(), line -> storeTotal(line, scanned(lastLane(line))));
      }
    }

    private void forEachPlace(Val me, Val start, Place place) {
      Val line = tile.lineOf(me);
      Val i = tile.firstLine.plus(line);
      Val width = tile.lanes.times(share);
      g.loop(
          tile.laneOf(me),
          width,
          tile.lanes,
          offset -> {
            Val j = start.plus(offset);
            Val inside = i.lessThan(tile.endLine).and(j.lessThan(tile.to));
            place.visit(line.times(width).plus(offset), i, j, inside);
          });
    }

    private void stageEntry(Val cell, Val i, Val j, Val inside) {
      States.Variable state = States.Variable.of(g, reducer.identity(g));
      g.when(inside.and(j.atLeast(shift)), () -> state.set(read(i, j.minus(shift))));
      staged.store(cell, state.get());
    }

    /** The carry joins after the share is summed, so that small terms do not meet a large one. */
    private void scanShare(Val me) {
      States.Variable run = States.Variable.of(g, reducer.identity(g));
      List<Val> before = States.select(isFirstLane(me), carry.get(), reducer.identity(g));
      Val first = me.times(share);
      g.loop(
          first,
          first.plus(share),
          cell -> {
            run.set(reducer.combine(g, run.get(), staged.load(cell)));
            staged.store(cell, reducer.combine(g, before, run.get()));
          });
      totals.store(me, staged.load(first.plus(share - 1)));
    }

    /** One round of Hillis and Steele's scan, within each line. */
    private void scanTotals(Val me, Val level) {
      Val gap = g.integer(1).shiftLeft(level);
      Val source = half(level).plus(me);
      Val reaches = me.and(tile.lanes.minus(1)).atLeast(gap);
      List<Val> own = totals.load(source);
      List<Val> earlier = totals.load(reaches.select(source.minus(gap), source));
      totals.store(
          half(level.plus(1)).plus(me),
          States.select(reaches, reducer.combine(g, earlier, own), own));
    }

    private void finishStep(Val me, Val start) {
      carry.set(scanned(lastLane(me.shiftRight(tile.laneBits))));
      if (stage != Stage.TOTALS) {
        forEachPlace(me, start, (cell, i, j, inside) -> g.when(inside, () -> emit(cell, i, j)));
      }
    }

    private void emit(Val cell, Val i, Val j) {
      Val owner = cell.div(share);
      Val first = isFirstLane(owner);
      List<Val> own = staged.load(cell);
      List<Val> earlier = scanned(first.select(owner, owner.minus(1)));
      write(i, j, States.select(first, own, reducer.combine(g, earlier, own)));
    }

    private List<Val> scanned(Val item) {
      return totals.load(half(tile.laneBits).plus(item));
    }

    private Val half(Val level) {
      return level.and(1).times(g.size());
    }

    private Val isFirstLane(Val item) {
      return item.and(tile.lanes.minus(1)).equalTo(0);
    }

    private Val lastLane(Val line) {
      return line.plus(1).times(tile.lanes).minus(1);
    }
  }

  /** A cell of the staged step, and its entry (i, j), which may lie beyond the tile. */
  private interface Place {
    void visit(Val cell, Val i, Val j, Val inside);
  }

  private List<Val> carryInto(Val line) {
    if (stage != Stage.RESULTS) {
      return reducer.identity(g);
    }
    Val i = tile.firstLine.plus(line);
    States.Variable carry = States.Variable.of(g, reducer.identity(g));
    g.when(
        tile.chunk.greaterThan(0).and(i.lessThan(tile.endLine)),
        () -> carry.set(chunks.load(i, tile.chunk)));
    return carry.get();
  }

  private void storeTotal(Val line, List<Val> total) {
    chunks.store(tile.firstLine.plus(line), tile.chunk, total);
  }

  private List<Val> read(Val i, Val j) {
    return stage == Stage.CARRIES
        ? new States.Global(operands).load(i, j)
        : reducer.map(g, entry(i, j));
  }

  private List<Val> append(List<Val> state, Val i, Val j) {
    return stage == Stage.CARRIES
        ? reducer.combine(g, state, read(i, j))
        : reducer.append(g, state, entry(i, j));
  }

  private Entry entry(Val i, Val j) {
    return new Entry.At(operands, i, j, () -> j.cast(DType.I64));
  }

  private void write(Val i, Val j, List<Val> state) {
    if (stage == Stage.CARRIES) {
      chunks.store(i, j, state);
    } else {
      operands.getLast().store(i, j, reducer.finish(state, j.plus(1).minus(shift)));
    }
  }
}
