package org.tornadolinalg.tornadovm.internal;

import java.util.Iterator;
import java.util.LinkedHashMap;
import org.tornadolinalg.internal.kernel.tree.Program;
import org.tornadolinalg.internal.spi.CompiledKernel;

/** The graphs of one piece of hardware. Those that no open device uses make way for new ones. */
final class KernelGraphs {
  private final SharedDevice device;
  private final LinkedHashMap<String, KernelGraph> kernels = new LinkedHashMap<>(64, 0.75f, true);

  KernelGraphs(SharedDevice device) {
    this.device = device;
  }

  /** Returns the kernel's graph, which the caller must release. */
  KernelGraph acquire(TaskClass code) {
    return device.onDriverThread(
        () -> {
          KernelGraph kernel =
              kernels.computeIfAbsent(key(code), _ -> new KernelGraph(device, code));
          kernel.retain();
          evict();
          return kernel;
        });
  }

  /** The bytecode holds neither constants nor argument positions, so the key must. */
  private String key(TaskClass code) {
    Program program = code.layout().program();
    return device.compiler().sources().key(code)
        + program.groupSize()
        + program.constants()
        + program.parameters();
  }

  private void evict() {
    int most = CompiledKernel.mostKept();
    for (Iterator<KernelGraph> oldest = kernels.values().iterator();
        kernels.size() > most && oldest.hasNext(); ) {
      KernelGraph kernel = oldest.next();
      if (!kernel.isInUse()) {
        oldest.remove();
        kernel.close();
      }
    }
  }
}
