package org.tornadolinalg.tornadovm.internal;

import java.util.Optional;

/** Why kernels are not run on some of TornadoVM's back ends, or on any. */
public final class Refusals {
  static final String DRIVER_REMEDY =
      "install your GPU's OpenCL driver (clinfo should list the GPU)";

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
            "TornadoVM's %s back end %s; use an SDK with the CUDA or the OpenCL back end"
                .formatted(backEnd, what));
  }

  /** Returns what TornadoVM failed to do as it started, with the remedy. */
  public static String ofFailedStart(Throwable failure) {
    if (failure.getCause() != null) {
      return ofFailedStart(failure.getCause());
    }
    // One back end that cannot start stops all the others of its SDK.
    if (String.valueOf(failure.getMessage()).contains("CUDA")) {
      return "could not start its CUDA back end (%s); install NVIDIA's driver and put the CUDA toolkit's libnvrtc on the library path, or use an SDK with the OpenCL back end alone"
          .formatted(failure.getMessage());
    }
    return switch (failure.getClass().getSimpleName()) {
      case "TornadoBailoutRuntimeException" -> "found no OpenCL platform; " + DRIVER_REMEDY;
      case "AssertionError" ->
          "does not start with its assertions enabled; beside -ea, give Java"
              + " -da:uk.ac.manchester.tornado... -da:jdk.graal...";
      default -> "did not start (" + failure + "); " + DRIVER_REMEDY;
    };
  }
}
