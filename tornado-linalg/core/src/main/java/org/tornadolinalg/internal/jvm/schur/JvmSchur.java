package org.tornadolinalg.internal.jvm.schur;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.NotConvergedException;
import org.tornadolinalg.internal.jvm.simd.Block;
import org.tornadolinalg.internal.jvm.simd.JvmPrimitives;
import org.tornadolinalg.internal.jvm.threads.Workers;
import org.tornadolinalg.internal.spi.Routine;

/**
 * The multishift QR iteration of the {@code jvm} device. It works in a small {@link Window} at a
 * time, whose reflections then reach the rest of the matrix as products. Each round deflates early
 * at the end of the lowest unreduced block, and chases chains of bulges down what is left of it.
 */
public final class JvmSchur {
  /** The order of a window in which bulges are chased. */
  private static final int WINDOW = 96;

  /** The bulges of a chain, three lines apart, fill half a window. */
  private static final int CHAIN = WINDOW / 6;

  /** A block of a lower order is solved in one window. */
  private static final int SMALL = 72;

  /** Early deflation looks at a tenth of a block, but at so many lines at least. */
  private static final int FEWEST_CANDIDATES = 32;

  /** If it finishes more than one in so many of them, it is tried again before any sweep. */
  private static final int GOOD_YIELD = 7;

  /** The lines that one task multiplies. */
  private static final int STRIP = 128;

  /** Every so many rounds without a deflation, the shifts are arbitrary ones. */
  private static final int EXCEPTIONAL = 5;

  /** After so many, an entry need only be small beside the matrix, not beside its neighbours. */
  private static final int PATIENCE = 12;

  private static final int MOST_ROUNDS = 100;

  private final Workers workers;
  private final JvmPrimitives primitives;
  private final Block h;
  private final @Nullable Block z;
  private final Entries entries;
  private final Window window;
  private final EarlyDeflation deflation;
  private final MemorySegment scratch;

  /** The ends of the unreduced block that is being worked on. */
  private int first;

  private int last;

  /** The products that the last window still owes to Z. */
  private List<Workers.Task> waiting = List.of();

  private record Stored(Block h) implements Entries {
    @Override
    public Complex at(int i, int j) {
      return Complex.of(h.real(i, j), h.imaginary(i, j));
    }

    @Override
    public double size(int i, int j) {
      return Math.abs(h.real(i, j)) + Math.abs(h.imaginary(i, j));
    }

    @Override
    public DType dtype() {
      return h.dtype();
    }
  }

  /** Takes the operands of {@link Routine#SCHUR}, and memory of {@link #scratchBytes}. */
  public JvmSchur(
      Workers workers,
      JvmPrimitives primitives,
      MemorySegment scratch,
      Block h,
      @Nullable Block z) {
    this.workers = workers;
    this.primitives = primitives;
    this.scratch = scratch;
    this.h = h;
    this.z = z;
    entries = new Stored(h);
    window = Window.of(h.dtype(), Math.min(h.rows(), WINDOW));
    deflation = new EarlyDeflation(window);
  }

  public static long scratchBytes(DType dtype, int order) {
    long size = Math.min(order, WINDOW);
    return size * size * dtype.byteSize();
  }

  /**
   * Runs the iteration to its end.
   *
   * @throws NotConvergedException at its cap
   */
  public void run() {
    int idle = 0;
    for (last = h.rows() - 1; last >= 0; ) {
      workers.checkInterrupt();
      double floor = idle > PATIENCE ? h.dtype().epsilon() : entries.tiny();
      first = entries.startOfBlock(last, floor);
      if (first > 0) {
        h.set(first, first - 1, 0, 0);
      }
      int before = last;
      if (last - first < SMALL) {
        solveBlock();
      } else {
        takeRound(floor, idle + 1);
      }
      idle = last < before ? 0 : idle + 1;
      if (idle > MOST_ROUNDS) {
        throw SmallSchur.notConverged();
      }
    }
    runAll(waiting);
  }

  private void solveBlock() {
    if (first < last) {
      workIn(block(first, last + 1), z != null, () -> SmallSchur.solve(window, 0));
      commit(first);
    }
    last = first - 1;
  }

  private void takeRound(double floor, int attempt) {
    int size = Math.clamp((last - first) / 10, FEWEST_CANDIDATES, WINDOW - 1);
    int top = last - size;
    workIn(block(top, last + 1), true, () -> deflation.run(floor));
    int finished = deflation.finished();
    if (finished > 0) {
      commit(top);
      last -= finished;
    }
    if (GOOD_YIELD * finished > size || last - first < SMALL) {
      return;
    }
    List<Shifts> shifts = deflation.shifts();
    if (finished == 0 && attempt % EXCEPTIONAL == 0) {
      shifts =
          IntStream.range(0, CHAIN)
              .mapToObj(k -> Shifts.exceptional(entries, last - 2 * k))
              .toList();
    }
    int count = Math.min(shifts.size(), Math.max(CHAIN, size / 3));
    int chains = Math.ceilDiv(count, CHAIN);
    for (int chain = 0; chain < chains; chain++) {
      sweep(shifts.subList(chain * count / chains, (chain + 1) * count / chains));
    }
  }

  /** Each window starts at the last bulge, and all bulges move until the first is at its end. */
  private void sweep(List<Shifts> chain) {
    int[] lines = new int[chain.size()];
    Arrays.fill(lines, first);
    while (lines[lines.length - 1] < last) {
      workers.checkInterrupt();
      int top = Math.max(first, lines[lines.length - 1] - 1);
      int end = Math.min(top + WINDOW, last + 1);
      workIn(block(top, end), true, () -> advance(chain, lines, top, end));
      commit(top);
    }
  }

  private void advance(List<Shifts> chain, int[] lines, int top, int end) {
    for (int bulge = 0; bulge < lines.length; bulge++) {
      int goal = end > last ? last : end - 3 - 3 * bulge;
      window.chase(chain.get(bulge), first - top, last - top, lines[bulge] - top, goal - top);
      lines[bulge] = goal;
    }
  }

  private Block block(int from, int to) {
    return h.part(from, from, to - from, to - from);
  }

  /** Writes the window back, and applies its U to the rest of its rows and columns. */
  private void commit(int top) {
    int size = window.size();
    int end = top + size;
    window.store(window.h, block(top, end));
    Block u = new Block(scratch, h.dtype(), 0, size, size, 1, size, false);
    window.store(window.u, u);
    int from = z == null ? first : 0;
    int to = z == null ? last + 1 : h.cols();
    List<Workers.Task> products = onRight(h.part(from, top, top - from, size), u);
    for (Block strip : strips(h.part(top, end, size, to - end).transposed())) {
      products.add(product(u.adjoint(), strip.transposed(), strip.transposed()));
    }
    runAll(products);
    if (z != null) {
      waiting = onRight(z.part(0, top, z.rows(), size), u);
    }
  }

  private List<Workers.Task> onRight(Block rows, Block u) {
    List<Workers.Task> products = new ArrayList<>();
    for (Block strip : strips(rows)) {
      products.add(product(strip, u, strip));
    }
    return products;
  }

  private Workers.Task product(Block a, Block b, Block c) {
    return (_, _) -> primitives.multiplyInPlace(a, b, c);
  }

  private static List<Block> strips(Block rows) {
    List<Block> strips = new ArrayList<>();
    for (int top = 0; top < rows.rows(); top += STRIP) {
      strips.add(rows.part(top, 0, Math.min(STRIP, rows.rows() - top), rows.cols()));
    }
    return strips;
  }

  /** Loads the window and works in it, on one thread, while the others bring Z up to date. */
  private void workIn(Block block, boolean wantsU, Runnable work) {
    List<Workers.Task> tasks = new ArrayList<>(waiting);
    tasks.addFirst(
        (_, _) -> {
          window.load(block, wantsU);
          work.run();
        });
    waiting = List.of();
    runAll(tasks);
  }

  private void runAll(List<Workers.Task> tasks) {
    workers.run(tasks.size(), (index, worker) -> tasks.get(index).run(index, worker));
  }
}
