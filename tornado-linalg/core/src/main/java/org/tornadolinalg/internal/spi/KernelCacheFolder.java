package org.tornadolinalg.internal.spi;

import java.nio.file.Path;
import java.util.Locale;

/** Where device source is kept between processes. */
public final class KernelCacheFolder {
  private KernelCacheFolder() {}

  /** Returns a folder below {@code TORNADO_LINALG_CACHE}, or else below the user's cache folder. */
  public static Path kernels() {
    String chosen = System.getenv("TORNADO_LINALG_CACHE");
    Path root =
        chosen != null && !chosen.isEmpty()
            ? Path.of(chosen)
            : userCache().resolve("tornado-linalg");
    return root.resolve("kernels");
  }

  private static Path userCache() {
    Path home = Path.of(System.getProperty("user.home"));
    String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
    if (system.startsWith("mac")) {
      return home.resolve("Library/Caches");
    }
    String base = System.getenv(system.startsWith("windows") ? "LOCALAPPDATA" : "XDG_CACHE_HOME");
    return base != null && !base.isEmpty() ? Path.of(base) : home.resolve(".cache");
  }
}
