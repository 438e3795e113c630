package org.tornadolinalg.tests.soak;

import java.util.List;
import java.util.function.IntConsumer;
import java.util.regex.Pattern;
import org.tornadolinalg.Device;
import org.tornadolinalg.LinalgException;
import org.tornadolinalg.internal.spi.CompiledKernel;

/**
 * The long runs of {@code scripts/soak}. Arguments: a device's name, their size in per cent, and a
 * pattern that picks runs by name.
 */
final class Soak {
  private static final long HEAP_SLACK = 1_000_000;

  /** HotSpot goes on compiling, and keeps its code and some of its compilers' memory. */
  private static final long RESIDENT_SLACK = 32_000_000;

  private static final int CLASS_SLACK = 50;

  /** A workload, which is first run {@code warmUp} times to fill the caches that it uses. */
  private record Run(String name, int warmUp, int count, IntConsumer work) {}

  private Soak() {}

  public static void main(String[] args) {
    double size = Integer.parseInt(args[1]) / 100.0;
    Pattern chosen = Pattern.compile(args[2]);
    boolean passed = true;
    try (Device device = Device.open(args[0])) {
      System.out.println(device.info());
      List<Run> runs =
          runs(new Workloads(device)).stream()
              .filter(run -> chosen.matcher(run.name).find())
              .toList();
      if (runs.isEmpty()) {
        System.err.println("no run matches " + chosen);
        passed = false;
      }
      for (Run run : runs) {
        passed &= passes(device, run, (int) Math.ceil(run.count * size));
      }
    } catch (LinalgException e) {
      System.err.println(e.getMessage());
      passed = false;
    }
    System.exit(passed ? 0 : 1);
  }

  private static List<Run> runs(Workloads work) {
    int twoCachefuls = 2 * CompiledKernel.mostKept();
    return List.of(
        new Run("scoped operations", 100_000, 1_000_000, n -> work.smallOperations(n, true)),
        new Run("forgotten operations", 100_000, 1_000_000, n -> work.smallOperations(n, false)),
        new Run("reopenings", 10, 100, work::reopenings),
        new Run("recordings", 50, 300, work::recordings),
        new Run("array of 2.4 GB", 1, 1, _ -> work.hugeArray()),
        new Run("evicted functions", twoCachefuls, 500, work::evictedFunctions),
        new Run("new functions", twoCachefuls, 300, work::newFunctions));
  }

  private static boolean passes(Device device, Run run, int count) {
    System.out.printf("%s: %,d%n", run.name, count);
    run.work.accept(run.warmUp);
    Footprint before = Footprint.of(device);
    System.out.println("  before  " + before);
    run.work.accept(count);
    Footprint after = Footprint.of(device);
    System.out.println("  after   " + after);
    long heap = after.heap() - before.heap();
    long resident = after.resident() - before.resident();
    int classes = after.classes() - before.classes();
    boolean flat =
        after.live() + after.pooled() <= before.live() + before.pooled()
            && heap < HEAP_SLACK
            && resident < RESIDENT_SLACK
            && classes < CLASS_SLACK;
    if (!flat) {
      System.out.println("  FAILED: not flat");
    }
    return flat;
  }
}
