package org.tornadolinalg.tests.interop;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Path;

/** The library that is preloaded in a driver's place, or above it, and that tests steer. */
final class StandIn {
  /** Whether {@code scripts/cuda} has put its stand-ins in the place of NVIDIA's libraries. */
  static final boolean IS_LOADED = System.getenv("CUDA_STAND_IN") != null;

  private StandIn() {}

  static boolean isOpenCl() {
    return ModuleLayer.boot().findModule("tornado.drivers.cuda").isEmpty();
  }

  /** Returns one of its variables, which are all longs. */
  @SuppressWarnings("restricted")
  static MemorySegment variable(String name) {
    return SymbolLookup.libraryLookup(Path.of(System.getenv("LD_PRELOAD")), Arena.global())
        .findOrThrow(name)
        .reinterpret(Long.BYTES);
  }
}
