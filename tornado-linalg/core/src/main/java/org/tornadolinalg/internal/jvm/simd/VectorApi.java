package org.tornadolinalg.internal.jvm.simd;

import java.util.Optional;
import org.tornadolinalg.LinalgException;

/** Finds out whether the Vector API can be used, and loads the classes that need it. */
final class VectorApi {
  private static final String MODULE = "jdk.incubator.vector";
  private static final int NARROWEST_USEFUL_BITS = 128;

  /** The preferred width of a vector, or 0 without the module. */
  private static final int BITS = preferredBits();

  private VectorApi() {}

  static boolean available() {
    return BITS >= NARROWEST_USEFUL_BITS && !optimiserIsOff();
  }

  /** Returns whether there are 32 vector registers, as everywhere but on x86 before AVX-512. */
  static boolean has32Registers() {
    String architecture = System.getProperty("os.arch");
    return BITS >= 512 || !(architecture.equals("amd64") || architecture.equals("x86_64"));
  }

  static String status() {
    if (available()) {
      return "in use, with "
          + BITS
          + "-bit vectors"
          + (Fma.IN_HARDWARE ? "" : " and no fused multiply-add");
    }
    if (optimiserIsOff()) {
      return "not in use, since the optimising compiler is off; remove the JVM flag -Xint or -XX:TieredStopAtLevel";
    }
    return BITS == 0
        ? "not in use, since its module is not loaded; add the JVM flag --add-modules " + MODULE
        : "not in use, since this JVM offers only " + BITS + "-bit vectors on this processor";
  }

  /** Makes the vector routines of a precision. Call it only if the API is {@link #available}. */
  static InnerLoops load(boolean single) {
    String name =
        VectorApi.class.getPackageName().concat(single ? ".VectorFloats" : ".VectorDoubles");
    try {
      return Class.forName(name)
          .asSubclass(InnerLoops.class)
          .getDeclaredConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinalgException("cannot load " + name + "; check that the jar is whole", e);
    }
  }

  private static boolean optimiserIsOff() {
    String mode = System.getProperty("java.vm.info", "");
    return mode.contains("interpreted mode") || mode.contains("emulated-client");
  }

  private static int preferredBits() {
    Optional<Module> module = ModuleLayer.boot().findModule(MODULE);
    if (module.isEmpty()) {
      return 0;
    }
    VectorApi.class.getModule().addReads(module.get());
    try {
      Class<?> shape = Class.forName(MODULE + ".VectorShape");
      Object preferred = shape.getMethod("preferredShape").invoke(null);
      return (Integer) shape.getMethod("vectorBitSize").invoke(preferred);
    } catch (ReflectiveOperationException e) {
      return 0;
    }
  }
}
