package org.tornadolinalg.internal.jvm.loops;

import java.util.Optional;

/** Finds out whether the Vector API can be used, and says how far it is. */
public final class VectorApi {
  static final String MODULE = "jdk.incubator.vector";
  private static final int NARROWEST_USEFUL_BITS = 128;
  private static final int WIDEST_BITS = 512;

  /** The preferred width of a vector, or 0 without the module. */
  private static final int BITS = preferredBits();

  private VectorApi() {}

  public static boolean available() {
    return BITS >= NARROWEST_USEFUL_BITS && !optimiserIsOff();
  }

  /** There are 32 vector registers everywhere but on x86 before AVX-512. */
  public static Precision.Registers registers() {
    String architecture = System.getProperty("os.arch");
    boolean x86 = architecture.equals("amd64") || architecture.equals("x86_64");
    int bits = Math.clamp(Integer.highestOneBit(BITS), NARROWEST_USEFUL_BITS, WIDEST_BITS);
    return new Precision.Registers(bits, x86 && bits < WIDEST_BITS ? 16 : 32);
  }

  /** Says which loops run on vectors at this moment, or why none can and which flag to change. */
  public static String status() {
    if (available()) {
      String width =
          ", with "
              + registers().bits()
              + "-bit vectors"
              + (Fma.IN_HARDWARE ? "" : " and no fused multiply-add");
      int doubles = Precision.DOUBLE.compiledLoops();
      int floats = Precision.SINGLE.compiledLoops();
      return doubles + floats == 0
          ? "ready" + width + ", but no loop is compiled yet"
          : "in use%s, in %d of %d F64 loops%s"
              .formatted(
                  width,
                  doubles,
                  Precision.DOUBLE.vectorLoops().size(),
                  floats == 0 ? "" : " and " + floats + " F32");
    }
    if (optimiserIsOff()) {
      return "not in use, since the optimising compiler is off; remove the JVM flag -Xint or -XX:TieredStopAtLevel";
    }
    return BITS == 0
        ? "not in use, since its module is not loaded; add the JVM flag --add-modules " + MODULE
        : "not in use, since this JVM offers only " + BITS + "-bit vectors on this processor";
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
