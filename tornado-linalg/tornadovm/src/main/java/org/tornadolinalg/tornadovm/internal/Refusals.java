package org.tornadolinalg.tornadovm.internal;

import java.util.Optional;

/** Why kernels are not run on some of TornadoVM's back ends. */
public final class Refusals {
  private Refusals() {}

  /**
   * Returns the reason, if there is one, with the remedy.
   *
   * @param backEnd the name of a {@code TornadoVMBackendType}, whose constants differ by version
   */
  public static Optional<String> of(String backEnd) {
    Optional<String> flaw =
        switch (backEnd) {
          case "OPENCL", "CUDA" -> Optional.empty();
          case "METAL" ->
              Optional.of("always compiles with fast math, which loses NaN and reorders sums");
          case "PTX" ->
              Optional.of(
                  "computes exp, log, pow, sin and cos as approximate floats, for doubles too");
          default ->
              Optional.of("has a code generator whose miscompilations the kernels do not avoid");
        };
    return flaw.map(
        what ->
            "TornadoVM's %s back end %s; use an SDK with the OpenCL back end"
                .formatted(backEnd, what));
  }
}
