package org.tornadolinalg.cli;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.util.Arrays;
import java.util.Collections;

/**
 * Standard output, kept for the result. TornadoVM's native code prints its errors there, in the way
 * of JSON and numbers, so until the first write the descriptor leads to standard error instead.
 */
final class GuardedOutput extends OutputStream {
  private static final int STDOUT = 1;
  private static final int STDERR = 2;

  private final OutputStream stream = new FileOutputStream(FileDescriptor.out);

  /** A copy of the real descriptor while it is diverted, and otherwise negative. */
  private int saved = -1;

  GuardedOutput() {
    if (Installation.sdkIsLoaded() && GuardedOutput.class.getModule().isNativeAccessEnabled()) {
      saved = call("dup", STDOUT);
      if (saved >= 0) {
        call("dup2", STDERR, STDOUT);
      }
    }
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (saved >= 0) {
      if (call("dup2", saved, STDOUT) < 0) {
        throw new IOException("standard output could not be restored");
      }
      saved = -1;
    }
    stream.write(bytes, offset, length);
  }

  /** Calls a C function of ints. Returns -1 where there is no such function, as on Windows. */
  @SuppressWarnings("restricted")
  private static int call(String function, int... arguments) {
    Linker linker = Linker.nativeLinker();
    MemoryLayout[] layouts =
        Collections.nCopies(arguments.length, JAVA_INT).toArray(MemoryLayout[]::new);
    try {
      return (int)
          linker
              .downcallHandle(
                  linker.defaultLookup().findOrThrow(function),
                  FunctionDescriptor.of(JAVA_INT, layouts))
              .invokeWithArguments(Arrays.stream(arguments).boxed().toList());
    } catch (Throwable _) {
      return -1;
    }
  }
}
