package org.tornadolinalg.internal.spi;

/**
 * The sizes and crossover points that suit a device. Algorithms read them, and never ask which
 * device they are on.
 *
 * @param tallQrRows from so many rows on, a QR panel is too much for one work group, and is halved
 *     so that products do most of its work
 * @param bandRows the rows of a tall panel that one work group takes, if it pays to share them out
 * @param tinyRows up to so many rows or columns, a matrix of a batch is one item's work, and beyond
 *     a group's
 * @param specialisesStrides whether a stride known to be 1 is worth a kernel of its own
 * @param limitsBuffers whether a launch must keep to {@link CompiledKernel#separateBuffers}
 * @param improvesWithUse whether code goes on getting faster after its first run
 * @param readsAtOnce whether a host read costs less than a launch, since no work is ever queued
 * @param smallestSlab the bytes that make a new slab worth its cost
 * @param slabGrowth a new slab's size over that of all earlier ones
 */
public record Tuning(
    int tallQrRows,
    int bandRows,
    int tinyRows,
    boolean specialisesStrides,
    boolean limitsBuffers,
    boolean improvesWithUse,
    boolean readsAtOnce,
    long smallestSlab,
    double slabGrowth) {

  /**
   * Returns what suits the portable kernels on a GPU, or on a CPU's driver. That gains nothing from
   * a group for each matrix, and PoCL takes minutes to compile so many barriers.
   */
  public static Tuning portable(long smallestSlab, boolean gpu) {
    int tinyRows = gpu ? 8 : Integer.MAX_VALUE;
    return new Tuning(
        Integer.MAX_VALUE, 1024, tinyRows, false, true, false, false, smallestSlab, 1);
  }
}
