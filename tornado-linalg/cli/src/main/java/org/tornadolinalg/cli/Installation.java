package org.tornadolinalg.cli;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tornadolinalg.DType;
import org.tornadolinalg.Device;

/** What doctor finds out about the JDK, the SDK and the JVM's flags. */
final class Installation {
  private static final int JDK = 25;
  private static final Pattern NEEDED_FLAG = Pattern.compile("(-Dtornado\\.[\\w.]+)=\\w+");
  private static final List<String> FLAG_VARIABLES =
      List.of("JAVA_OPTS", "JDK_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS");

  private Installation() {}

  static Finding jdk() {
    String home = System.getProperty("java.home");
    String detail =
        "%s (%s) in %s".formatted(Runtime.version(), System.getProperty("java.vendor"), home);
    if (Runtime.version().feature() != JDK) {
      return Finding.warning(
          "JDK",
          detail + "; TornadoVM needs JDK " + JDK,
          "install it from https://adoptium.net, and set JAVA_HOME to it");
    }
    return versionOnPath()
        .filter(version -> !version.matches(JDK + "([.-].*)?"))
        .map(
            version ->
                Finding.warning(
                    "JDK",
                    detail
                        + "; but the java on the PATH is "
                        + version
                        + ", which cannot run your own programs with this library",
                    "export JAVA_HOME=\"%s\" PATH=\"%s/bin:$PATH\", or start them with 'linalg java'"
                        .formatted(home, home)))
        .orElseGet(() -> Finding.ok("JDK", detail));
  }

  private static Optional<String> versionOnPath() {
    for (String folder : variable("PATH").split(File.pathSeparator, -1)) {
      try {
        Path java = Path.of(folder, "java");
        if (Files.isExecutable(java)) {
          return Files.readAllLines(java.toRealPath().resolveSibling("../release")).stream()
              .filter(line -> line.startsWith("JAVA_VERSION="))
              .map(line -> line.replaceAll(".*=|\"", ""))
              .findFirst();
        }
      } catch (IOException | InvalidPathException _) {
        // A version manager's shim has no release file, so its version is unknown.
        break;
      }
    }
    return Optional.empty();
  }

  /**
   * Has the jvm device compile its loops, and reports what then runs. Its description ends in the
   * Vector API's state, and any remedy.
   */
  static Finding vectorApi(Device jvm) {
    jvm.warmUp(Set.of(), DType.F64);
    String[] parts = jvm.info().hardware().replaceFirst(".*Vector API: ", "").split("; ", 2);
    return parts[0].startsWith("in use")
        ? Finding.ok("Vector API", parts[0])
        : Finding.warning(
            "Vector API",
            parts[0] + "; the jvm device is slower",
            parts.length > 1
                ? parts[1]
                : "remove any JVM flag that limits the optimising compiler or its code cache");
  }

  static boolean sdkIsLoaded() {
    return ModuleLayer.boot().findModule("tornado.runtime").isPresent();
  }

  static Finding sdk() {
    String stated = variable("TORNADOVM_HOME");
    Path home =
        stated.isEmpty()
            ? Path.of(System.getProperty("user.home"), ".sdkman/candidates/tornadovm/current")
            : Path.of(stated);
    if (sdkIsLoaded()) {
      String version =
          ModuleLayer.boot()
              .findModule("tornado.runtime")
              .flatMap(module -> module.getDescriptor().rawVersion())
              .map(v -> " " + v)
              .orElse("");
      return Finding.ok("SDK", "TornadoVM" + version + " in " + home);
    }
    if (stated.equals("none")) {
      return Finding.warning(
          "SDK",
          "left out, since TORNADOVM_HOME is none",
          "for a GPU, unset TORNADOVM_HOME, or set it to a TornadoVM SDK for JDK 25");
    }
    if (Files.exists(home.resolve("tornado-argfile"))) {
      return Finding.warning(
          "SDK",
          home + " is not loaded in this JVM",
          "use the linalg script, or start Java with @" + home.resolve("tornado-argfile"));
    }
    if (Files.exists(home.resolve("tornado-argfile.template"))) {
      return Finding.warning(
          "SDK",
          home + " has no tornado-argfile yet",
          "run this once: TORNADOVM_HOME=\"%s\" \"%s\" --version"
              .formatted(home, home.resolve("bin/tornado")));
    }
    return Finding.warning(
        "SDK",
        stated.isEmpty()
            ? "TORNADOVM_HOME is not set, and there is none in " + home
            : "TORNADOVM_HOME is " + home + ", which is not a TornadoVM SDK",
        "for a GPU, unpack an SDK for JDK 25 from https://github.com/beehive-lab/TornadoVM/releases, and set TORNADOVM_HOME to its folder");
  }

  /** Returns whether tornado's reason for not opening names settings that it needs. */
  static boolean blamesFlags(String refusal) {
    return NEEDED_FLAG.matcher(refusal).find();
  }

  static Finding flags(String tornadoRefusal) {
    List<String> given = ManagementFactory.getRuntimeMXBean().getInputArguments();
    List<String> unsafe = new ArrayList<>();
    List<String> remedies = new ArrayList<>();
    for (Matcher needed = NEEDED_FLAG.matcher(tornadoRefusal); needed.find(); ) {
      String prefix = needed.group(1);
      String flag =
          given.reversed().stream()
              .filter(argument -> argument.startsWith(prefix))
              .findFirst()
              .orElse(prefix);
      unsafe.add(flag);
      remedies.add(
          FLAG_VARIABLES.stream()
              .filter(name -> variable(name).contains(prefix))
              .findFirst()
              .map(name -> "remove " + flag + " from " + name)
              .orElse("add " + needed.group() + " to JAVA_OPTS"));
    }
    if (!unsafe.isEmpty()) {
      return Finding.warning(
          "flags",
          "TornadoVM would give wrong numbers under " + String.join(" ", unsafe),
          String.join("; ", remedies));
    }
    return Finding.ok(
        "flags",
        Text.format(
            "%sthe heap may grow to %,d MiB",
            sdkIsLoaded() ? "TornadoVM's arithmetic settings are safe; " : "",
            Runtime.getRuntime().maxMemory() >> 20));
  }

  /** Says how to get the driver that TornadoVM did not find. */
  static String driverRemedy() {
    String install =
        "install your GPU's OpenCL driver, so that clinfo lists it; with no GPU, PoCL runs on the CPU (on Debian and Ubuntu: apt install pocl-opencl-icd)";
    String vendors = variable("OCL_ICD_VENDORS");
    return vendors.isEmpty()
        ? install
        : "unset OCL_ICD_VENDORS, which limits the search for drivers to "
            + vendors
            + "; or else "
            + install;
  }

  private static String variable(String name) {
    return Objects.requireNonNullElse(System.getenv(name), "");
  }
}
