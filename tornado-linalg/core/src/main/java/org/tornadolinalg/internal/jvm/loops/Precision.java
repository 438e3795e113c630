package org.tornadolinalg.internal.jvm.loops;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.DType;

/** The loops for floats, or those for doubles. */
public final class Precision {
  private static final Trainer TRAINER = new Trainer();

  /** Multiply-adds that take a fresh JVM some 50 ms. */
  private static final long COLD_WORK = 1L << 27;

  /** Compiled code belongs to the JVM, so every device shares these two. */
  public static final Precision SINGLE = new Precision(true, VectorApi.registers(), TRAINER);

  public static final Precision DOUBLE = new Precision(false, VectorApi.registers(), TRAINER);

  public final boolean single;

  /** The numbers in a vector. */
  public final int lanes;

  /**
   * The numbers in a cache line, and in the widest vector. Work that fixes the order of additions
   * is cut by this, so that it is the same on every machine.
   */
  public final int line;

  /** How many terms of a long sum are added plainly. Floats have fewer digits to spare. */
  public final int plainTerms;

  public final Tile tile;
  public final Tile addingTile;
  public final Tile narrowTile;
  public final RowProducts rowProducts;
  public final Spread spread;
  public final ReadRows readRows;
  public final WriteRows writeRows;
  public final WriteRows updateRows;
  public final Transpose transposeReal;
  public final Transpose transposeComplex;
  public final Update update;
  public final Divide divide;
  public final AddCarries addCarries;
  public final AddRows addRows;
  public final SubtractRows subtractRows;
  public final Swap swap;
  public final AddFourRows addFourRows;
  public final FoldFourRows foldFourRows;
  public final MirrorFourRows mirrorFourRows;
  public final MirrorFourRows mirrorShortRows;
  public final PoleSums poleSums;
  public final SmallProduct smallProduct;
  final Loop.Policy policy;
  private final Map<Accumulate.Kind, Accumulate> accumulators =
      new EnumMap<>(Accumulate.Kind.class);

  /** Each loop enters itself as it is made. */
  final List<Loop<?>> all = new ArrayList<>();

  /** Threads may lose each other's additions, which is harmless. */
  private long work;

  private volatile @Nullable LockstepLoops lockstep;

  /** The vector registers that loops are shaped for. */
  public record Registers(int bits, int count) {}

  /** Makes loops of their own. Only {@link #SINGLE} and {@link #DOUBLE} are trained. */
  public Precision(boolean single, Registers registers, Loop.Policy policy) {
    this.single = single;
    this.policy = policy;
    lanes = registers.bits() / (single ? Float.SIZE : Double.SIZE);
    line = single ? 16 : 8;
    plainTerms = single ? 16 : 32;
    tile = Tile.widest(this, registers);
    addingTile = tile.adding();
    narrowTile = tile.narrowed();
    rowProducts = new RowProducts(this);
    spread = new Spread(this, tile.cols);
    readRows = new ReadRows(this);
    writeRows = new WriteRows(this, false);
    updateRows = new WriteRows(this, true);
    transposeReal = new Transpose(this, 1);
    transposeComplex = new Transpose(this, 2);
    update = new Update(this);
    divide = new Divide(this);
    addCarries = new AddCarries(this);
    addRows = new AddRows(this);
    subtractRows = new SubtractRows(this);
    swap = new Swap(this);
    addFourRows = new AddFourRows(this);
    foldFourRows = new FoldFourRows(this);
    mirrorFourRows = new MirrorFourRows(this, false);
    mirrorShortRows = new MirrorFourRows(this, true);
    poleSums = new PoleSums(this);
    smallProduct = new SmallProduct(this);
    for (Accumulate.Kind kind : Accumulate.Kind.values()) {
      accumulators.put(kind, new Accumulate(this, kind));
    }
  }

  public Accumulate accumulate(Accumulate.Kind kind) {
    return Objects.requireNonNull(accumulators.get(kind));
  }

  /** Returns loops that are made at first need, since each takes time to link. */
  public LockstepLoops lockstep() {
    LockstepLoops loops = lockstep;
    return loops == null ? makeLockstep() : loops;
  }

  private synchronized LockstepLoops makeLockstep() {
    LockstepLoops loops = Objects.requireNonNullElseGet(lockstep, () -> new LockstepLoops(this));
    lockstep = loops;
    return loops;
  }

  public static boolean isSingle(DType dtype) {
    return dtype.realType() == DType.F32;
  }

  /** Notes multiply-adds that are about to be done. */
  public void expect(long multiplyAdds) {
    if (work < COLD_WORK) {
      work += multiplyAdds;
    }
  }

  /** Returns whether so little has run that even the plain loops are still being profiled. */
  public boolean isCold() {
    return work < COLD_WORK;
  }

  /** Has every vector loop compiled now, and waits. Returns at once without the Vector API. */
  public void warmUp() {
    expect(COLD_WORK);
    List<CompletableFuture<@Nullable Void>> attempts = new ArrayList<>();
    for (Loop<?> loop : vectorLoops()) {
      attempts.add(TRAINER.train(loop));
    }
    // These run in double for floats too.
    attempts.add(TRAINER.train(DOUBLE.poleSums));
    attempts.add(TRAINER.train(DOUBLE.addCarries));
    attempts.forEach(CompletableFuture::join);
  }

  /** Returns the loops that have a vector form. */
  public List<Loop<?>> vectorLoops() {
    List<Loop<?>> loops = new ArrayList<>(all);
    loops.removeAll(List.of(rowProducts, transposeReal, transposeComplex));
    return loops;
  }

  /** Returns how many of the {@link #vectorLoops} run in that form by now. */
  public int compiledLoops() {
    int count = 0;
    for (Loop<?> loop : vectorLoops()) {
      count += loop.progress.isCompiled() ? 1 : 0;
    }
    return count;
  }

  /** Returns whether matrix products run on vectors by now. */
  public boolean multipliesOnVectors() {
    return tile.progress.isCompiled();
  }
}
