package org.tornadolinalg.tornadovm.internal.nvidia;

import java.util.Optional;
import org.tornadolinalg.DType;

/** cuBLAS or cuSOLVER, with its handle for one device. */
final class Toolkit {
  private final String name;
  private final String prefix;
  private final String revision;
  private final NativeLibrary library;
  private final String version;
  private long handle;

  private Toolkit(String name, String prefix, String revision, NativeLibrary library) {
    this.name = name;
    this.prefix = prefix;
    this.revision = revision;
    this.library = library;
    String property = prefix.replace("Dn", "") + "GetProperty";
    version = library.fetch(property, 0) + "." + library.fetch(property, 1);
  }

  /** The versions are those of CUDA 13 and 12. */
  static Optional<Toolkit> cublas() {
    return NativeLibrary.find(
            "libcublas.so.13", "libcublas.so.12", "cublas64_13.dll", "cublas64_12.dll")
        .map(library -> new Toolkit("cuBLAS", "cublas", "_v2", library));
  }

  static Optional<Toolkit> cusolver() {
    return NativeLibrary.find(
            "libcusolver.so.12", "libcusolver.so.11", "cusolver64_12.dll", "cusolver64_11.dll")
        .map(library -> new Toolkit("cuSOLVER", "cusolverDn", "", library));
  }

  /** Returns the name of a function for a type, such as cublasDgemm. */
  String function(DType dtype, String stem) {
    return prefix
        + switch (dtype) {
          case F32 -> "S";
          case F64 -> "D";
          case C64 -> "C";
          default -> "Z";
        }
        + stem;
  }

  /** Calls a function with the handle before these arguments. The context must be current. */
  void call(String function, Object... arguments) {
    library.call(function, withHandle(arguments));
  }

  /** Returns the elements of workspace that a function needs for these arguments. */
  int workspace(String function, Object... arguments) {
    return (int) library.fetch(function + "_bufferSize", withHandle(arguments));
  }

  void useStream(long stream) {
    call(prefix + "SetStream" + revision, stream);
  }

  private Object[] withHandle(Object[] arguments) {
    if (handle == 0) {
      handle = library.fetch(prefix + "Create" + revision);
    }
    Object[] all = new Object[1 + arguments.length];
    all[0] = handle;
    System.arraycopy(arguments, 0, all, 1, arguments.length);
    return all;
  }

  @Override
  public String toString() {
    return name + " " + version;
  }
}
