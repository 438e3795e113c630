package org.tornadolinalg.tests.soak;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;
import org.tornadolinalg.Device;

/**
 * What the process and a device hold, in bytes.
 *
 * @param resident all the memory of the process, or 0 where the system does not tell it
 */
public record Footprint(long heap, long resident, long live, long pooled, int classes) {
  private static final Path STATUS = Path.of("/proc/self/status");

  /** Measures after a collection, which also unloads classes and finds forgotten arrays. */
  public static Footprint of(Device device) {
    device.memory().trim();
    // The C library keeps memory that was freed, a hundred megabytes at times, until it is asked.
    diagnose("systemTrimNativeHeap", new Object[0]);
    System.gc();
    return new Footprint(
        heapBytes(),
        residentBytes(),
        device.memory().liveBytes(),
        device.memory().pooledBytes(),
        classesBesideMethodHandles());
  }

  /** The JVM makes classes for method handles whenever one has been called often enough. */
  private static int classesBesideMethodHandles() {
    return (int) loadedClasses().filter(name -> !name.contains("LambdaForm$")).count();
  }

  /** Returns a line for each class that is loaded, with its name. */
  public static Stream<String> loadedClasses() {
    return diagnose("vmClassHierarchy", new Object[] {new String[0]}, String[].class.getName())
        .lines();
  }

  private static String diagnose(String command, Object[] arguments, String... types) {
    try {
      return String.valueOf(
          ManagementFactory.getPlatformMBeanServer()
              .invoke(
                  new ObjectName("com.sun.management:type=DiagnosticCommand"),
                  command,
                  arguments,
                  types));
    } catch (JMException e) {
      throw new IllegalStateException("this JVM has no command " + command, e);
    }
  }

  /** What the collection left, without the buffers that threads have taken since. */
  private static long heapBytes() {
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP)
        .mapToLong(pool -> pool.getCollectionUsage().getUsed())
        .sum();
  }

  private static long residentBytes() {
    try {
      return Files.exists(STATUS)
          ? Files.readAllLines(STATUS).stream()
              .filter(line -> line.startsWith("VmRSS:"))
              .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
              .sum()
          : 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String toString() {
    return "heap %6.1f MB, process %7.1f MB, live %d, pooled %d, %d classes"
        .formatted(heap / 1e6, resident / 1e6, live, pooled, classes);
  }
}
