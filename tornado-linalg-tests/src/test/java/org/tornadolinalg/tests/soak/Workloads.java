package org.tornadolinalg.tests.soak;

import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.copy;
import static org.tornadolinalg.Linalg.map;
import static org.tornadolinalg.Linalg.sum;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Expr;
import org.tornadolinalg.Range;
import org.tornadolinalg.Recording;
import org.tornadolinalg.Scope;
import org.tornadolinalg.internal.spi.CompiledKernel;

/**
 * What a long-lived application does to a device, with every answer checked. The suite runs a
 * little of each, and {@link Soak} a lot.
 */
public final class Workloads {
  private static final int OPERATIONS_PER_ROUND = 5;

  private final Device device;
  private final SplittableRandom random = new SplittableRandom(1);
  private int functionsMade;
  private int functionsRepeated;
  private long mostReserved;

  public Workloads(Device device) {
    this.device = device;
  }

  /** Returns the most that was live and pooled after a round of small operations. */
  public long mostReserved() {
    return mostReserved;
  }

  /** Runs small operations of changing sizes, whose arrays are freed by a scope or forgotten. */
  public void smallOperations(int count, boolean scoped) {
    for (int n = 0; n < count; n += OPERATIONS_PER_ROUND) {
      try (Scope _ = scoped ? device.scope() : null) {
        int length = 1 + random.nextInt(2000);
        double[] twos = new double[length];
        Arrays.fill(twos, 2);
        DeviceVector y = device.fullVector(F64, length, n).plus(device.vector(twos)).times(3);
        expect(sum(y).doubleValue(), 3.0 * (n + 2) * length);
      }
      mostReserved =
          Math.max(mostReserved, device.memory().liveBytes() + device.memory().pooledBytes());
    }
  }

  /** Maps functions that were never seen before, each of which is compiled. */
  public void newFunctions(int count) {
    for (int n = 0; n < count; n++) {
      mapFunction((1 << 17) + functionsMade++);
    }
  }

  /** Maps more functions in turn than the kernel cache holds, so that each is compiled again. */
  public void evictedFunctions(int count) {
    for (int n = 0; n < count; n++) {
      mapFunction((1 << 16) + functionsRepeated++ % (CompiledKernel.mostKept() + 1));
    }
  }

  private void mapFunction(int factor) {
    try (Scope _ = device.scope()) {
      DeviceVector y = map(x -> multiple(x, factor), device.fullVector(F64, 3, 1));
      expect(y.toDoubleArray()[2], factor);
    }
  }

  /** Multiplies by doubling and adding, since a function's numbers do not make it a new one. */
  private static Expr multiple(Expr x, int factor) {
    if (factor == 1) {
      return x;
    }
    Expr even = multiple(x, factor / 2).times(2);
    return factor % 2 == 0 ? even : even.plus(x);
  }

  /** Makes recordings, replays each once, and closes it. */
  public void recordings(int count) {
    for (int n = 0; n < count; n++) {
      try (Scope _ = device.scope()) {
        DeviceVector ones = device.fullVector(F64, 1 + random.nextInt(2000), 1);
        try (Recording<DeviceVector> twice = Recording.of(ones, x -> x.plus(x))) {
          expect(twice.replay(ones).toDoubleArray()[0], 2);
        }
      }
    }
  }

  /** Opens a second device beside the first, and closes it with its arrays still open. */
  public void reopenings(int count) {
    for (int n = 0; n < count; n++) {
      try (Device second = Device.open(device.name())) {
        expect(sum(second.fullVector(F64, 100_000, n)).doubleValue(), 100_000.0 * n);
      }
    }
  }

  /** Fills an array of 2.4 GB, then writes, sums and reads its far end. */
  public void hugeArray() {
    int n = 300_000_000;
    try (Scope _ = device.scope()) {
      DeviceVector x = device.fullVector(F64, n, 1);
      copy(device.vector(new double[] {5, 7}), x.slice(Range.of(n - 2, n)));
      expect(sum(x).doubleValue(), n + 10);
      double[] end = x.slice(Range.of(n - 3, n)).toDoubleArray();
      expect(end[0], 1);
      expect(end[1], 5);
      expect(end[2], 7);
    }
  }

  private static void expect(double actual, double expected) {
    if (actual != expected) {
      throw new AssertionError("the device gave " + actual + " for " + expected);
    }
  }
}
