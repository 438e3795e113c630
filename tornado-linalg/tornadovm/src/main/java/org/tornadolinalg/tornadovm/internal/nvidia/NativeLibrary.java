package org.tornadolinalg.tornadovm.internal.nvidia;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.File;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.tornadolinalg.KernelException;

/** One of NVIDIA's libraries, whose functions all return a status. */
@SuppressWarnings("restricted")
final class NativeLibrary {
  private final SymbolLookup symbols;
  private final Map<String, MethodHandle> functions = new HashMap<>();

  private NativeLibrary(SymbolLookup symbols) {
    this.symbols = symbols;
  }

  /** Loads the first of these files that is on the library path, or in the CUDA toolkit. */
  static Optional<NativeLibrary> find(String... files) {
    for (String folder : folders()) {
      for (String file : files) {
        try {
          return Optional.of(
              new NativeLibrary(SymbolLookup.libraryLookup(folder + file, Arena.global())));
        } catch (IllegalArgumentException | IllegalCallerException _) {
          // It is not there, or the JVM denies native access.
        }
      }
    }
    return Optional.empty();
  }

  private static List<String> folders() {
    String toolkit = System.getenv().getOrDefault("CUDA_PATH", "/usr/local/cuda");
    List<String> folders = new ArrayList<>(List.of(""));
    for (String folder : List.of("lib64", "lib", "bin")) {
      folders.add(new File(toolkit, folder) + File.separator);
    }
    return folders;
  }

  /**
   * Calls a function, and throws unless it succeeds. Each argument's class gives its C type: a
   * {@code Long} is a handle or a device address, and a segment is host memory.
   */
  void call(String function, Object... arguments) {
    MethodHandle handle = functions.computeIfAbsent(function, _ -> link(function, arguments));
    int status;
    try {
      status = (int) handle.invokeExact(arguments);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException("a downcall throws nothing that is checked", e);
    }
    if (status != 0) {
      throw new KernelException(function + " failed with status " + status);
    }
  }

  private MethodHandle link(String function, Object[] arguments) {
    MemorySegment address =
        symbols.find(function).orElseThrow(() -> new KernelException(function + " was not found"));
    MemoryLayout[] types =
        Stream.of(arguments).map(NativeLibrary::typeOf).toArray(MemoryLayout[]::new);
    return Linker.nativeLinker()
        .downcallHandle(address, FunctionDescriptor.of(JAVA_INT, types))
        .asSpreader(Object[].class, arguments.length);
  }

  private static MemoryLayout typeOf(Object argument) {
    return switch (argument) {
      case Byte _ -> JAVA_BYTE;
      case Integer _ -> JAVA_INT;
      case Long _ -> JAVA_LONG;
      default -> ADDRESS;
    };
  }

  /** Calls a function whose last parameter receives an int or a handle, and returns that. */
  long fetch(String function, Object... leading) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment result = arena.allocate(JAVA_LONG);
      call(function, Stream.concat(Stream.of(leading), Stream.of(result)).toArray());
      return result.get(JAVA_LONG, 0);
    }
  }
}
