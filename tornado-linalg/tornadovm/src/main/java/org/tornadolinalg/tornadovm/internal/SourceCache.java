package org.tornadolinalg.tornadovm.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.module.ModuleDescriptor;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;
import org.tornadolinalg.internal.spi.CompiledKernel;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * The device source that TornadoVM generated for each kernel: in this process, and in the folder
 * that {@code linalg warmup} fills. A task made from source skips TornadoVM's compiler.
 */
final class SourceCache {
  /** Makes this process add what it compiles to the lasting folder. */
  private static final String FILL = "tornadolinalg.cache.fill";

  private final String context;
  private final SourceFolder lasting = SourceFolder.lasting();
  private final Optional<SourceFolder> temporary = Scratch.FOLDER.map(SourceFolder::new);
  private final SequencedSet<String> inTemporary = new LinkedHashSet<>();
  private final Set<String> distrusted = new HashSet<>();

  SourceCache(TornadoDevice device) {
    context =
        String.join(
            "\n",
            tornadoVersion(),
            device.getTornadoVMBackend().name(),
            device.getPlatformName(),
            device.getPhysicalDevice().getDeviceName(),
            device.getDeviceOpenCLCVersion(),
            Long.toString(TornadoNativeArray.ARRAY_HEADER),
            Settings.fingerprint());
  }

  private static String tornadoVersion() {
    CodeSource jar = TaskGraph.class.getProtectionDomain().getCodeSource();
    String location = jar == null ? "" : String.valueOf(jar.getLocation());
    ModuleDescriptor module = TaskGraph.class.getModule().getDescriptor();
    return (module == null ? "" : module.toNameAndVersion())
        + location.substring(location.lastIndexOf('/') + 1);
  }

  /** Returns the name of all that decides a kernel's source. */
  String key(TaskClass code) {
    return code.entryPoint() + "-" + SourceFolder.digest(context.getBytes(UTF_8), code.bytes());
  }

  /** Returns an intact file to make a prebuilt task from. */
  Optional<Path> find(TaskClass code) {
    String key = key(code);
    if (distrusted.contains(key)) {
      return Optional.empty();
    }
    if (inTemporary.contains(key)) {
      inTemporary.addLast(key);
    }
    return temporary.flatMap(folder -> folder.find(key)).or(() -> lasting.find(key));
  }

  /** Stops using a source that the driver refused. */
  void distrust(TaskClass code) {
    distrusted.add(key(code));
  }

  /** Keeps what TornadoVM has generated. This process's oldest source makes way. */
  void keep(TaskClass code, String source) {
    String key = key(code);
    temporary.ifPresent(folder -> folder.write(key, source));
    inTemporary.addLast(key);
    if (inTemporary.size() > 2 * CompiledKernel.mostKept()) {
      String oldest = inTemporary.removeFirst();
      temporary.ifPresent(folder -> folder.delete(oldest));
    }
    if (Boolean.getBoolean(FILL)) {
      lasting.write(key, source);
    }
  }
}
