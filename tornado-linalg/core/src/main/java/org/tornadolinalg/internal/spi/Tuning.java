package org.tornadolinalg.internal.spi;

/**
 * The sizes and crossover points that suit a device. Algorithms read them, and never ask which
 * device they are on.
 *
 * @param tallQrRows from so many rows on, a QR panel is too much for one work group, and is halved
 *     so that products do most of its work
 * @param wholeLuRows up to so many rows, one {@link Routine#LU_PANEL} beats panels and products
 * @param bandRows the rows of a tall panel that one work group takes, if it pays to share them out
 * @param specialisesStrides whether a stride known to be 1 is worth a kernel of its own
 * @param limitsBuffers whether a launch must keep to {@link CompiledKernel#separateBuffers}
 * @param improvesWithUse whether code goes on getting faster after its first run
 * @param smallestSlab the bytes that make a new slab worth its cost
 * @param slabGrowth a new slab's size over that of all earlier ones
 */
public record Tuning(
    int tallQrRows,
    int wholeLuRows,
    int bandRows,
    boolean specialisesStrides,
    boolean limitsBuffers,
    boolean improvesWithUse,
    long smallestSlab,
    double slabGrowth) {

  /** Returns what suits the portable kernels on a GPU. */
  public static Tuning portable(long smallestSlab) {
    return new Tuning(Integer.MAX_VALUE, 0, 1024, false, true, false, smallestSlab, 1);
  }

  public Tuning withSmallestSlab(long bytes) {
    return new Tuning(
        tallQrRows,
        wholeLuRows,
        bandRows,
        specialisesStrides,
        limitsBuffers,
        improvesWithUse,
        bytes,
        slabGrowth);
  }
}
