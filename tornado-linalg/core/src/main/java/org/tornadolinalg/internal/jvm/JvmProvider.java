package org.tornadolinalg.internal.jvm;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.tornadolinalg.DeviceUnavailableException;
import org.tornadolinalg.internal.jvm.loops.VectorApi;
import org.tornadolinalg.internal.spi.Backend;
import org.tornadolinalg.internal.spi.BackendProvider;
import org.tornadolinalg.internal.spi.Description;
import org.tornadolinalg.internal.spi.Tuning;

/** Opens the jvm device. */
public final class JvmProvider implements BackendProvider {
  /** Runs the kernels that a GPU would, in work groups of a GPU's size, in place of routines. */
  private static final String PORTABLE = "tornadolinalg.jvm.portable";

  private static final String THREADS = "tornadolinalg.jvm.threads";

  private static final long SMALLEST_SLAB = 1 << 20;

  /** The pool grows slowly: memory is cleared as it is reserved, so a call pays by the byte. */
  private static final Tuning TUNING =
      new Tuning(
          /* tallQrRows= */ 320,
          /* bandRows= */ Integer.MAX_VALUE,
          /* tinyRows= */ Integer.MAX_VALUE,
          /* specialisesStrides= */ true,
          /* limitsBuffers= */ false,
          /* improvesWithUse= */ true,
          /* readsAtOnce= */ true,
          SMALLEST_SLAB,
          /* slabGrowth= */ 0.25);

  private static final AtomicBoolean HINTED = new AtomicBoolean();

  @Override
  public String family() {
    return "jvm";
  }

  @Override
  public List<Description> devices() {
    return List.of(describe(threads(), Boolean.getBoolean(PORTABLE)));
  }

  /** Describes the device as it is now: its loops change to vectors while it runs. */
  static Description describe(int threads, boolean portable) {
    return new Description(
        "jvm",
        threads + " threads; Vector API: " + VectorApi.status(),
        false,
        true,
        portable ? 256 : 1,
        48 << 10,
        portable ? Tuning.portable(SMALLEST_SLAB, true) : TUNING);
  }

  @Override
  public Backend open(String name) {
    if (!name.equals(family())) {
      throw new DeviceUnavailableException(
          "unknown device '" + name + "'; there is one jvm device, 'jvm'");
    }
    hintAtVectorApi();
    return new JvmBackend(threads(), Boolean.getBoolean(PORTABLE));
  }

  private static void hintAtVectorApi() {
    if (!VectorApi.available() && !HINTED.getAndSet(true)) {
      System.getLogger("org.tornadolinalg")
          .log(
              System.Logger.Level.INFO,
              "The jvm device is faster with the Vector API, which is " + VectorApi.status());
    }
  }

  private static int threads() {
    return Math.max(1, Integer.getInteger(THREADS, Runtime.getRuntime().availableProcessors()));
  }
}
