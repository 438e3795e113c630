package org.tornadolinalg.tornadovm.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceUnavailableException;
import org.tornadolinalg.internal.spi.Backend;
import org.tornadolinalg.internal.spi.BackendProvider;
import org.tornadolinalg.internal.spi.Description;

/** Opens tornado devices. It names no class of TornadoVM, so that it loads where there is none. */
public final class TornadoProvider implements BackendProvider {
  /** The name under which a back end of this module's own making is opened. */
  static final String GRAPH = "tornado:graph";

  private static final ScopedValue<Backend> MADE = ScopedValue.newInstance();

  private static @Nullable Hardware hardware;
  private static @Nullable DeviceUnavailableException failure;

  @Override
  public String family() {
    return "tornado";
  }

  @Override
  public List<Description> devices() {
    return hardware().descriptions();
  }

  @Override
  public Backend open(String name) {
    return name.equals(GRAPH) && MADE.isBound() ? MADE.get() : hardware().open(name);
  }

  static Device deviceOver(Backend backend) {
    return ScopedValue.where(MADE, backend).call(() -> Device.open(GRAPH));
  }

  /** TornadoVM starts once; a second try would only report that its classes failed to load. */
  @SuppressWarnings(
      "StaticAssignmentOfThrowable") // Kept for its message and cause, never thrown again.
  static synchronized Hardware hardware() {
    if (hardware == null) {
      if (failure == null) {
        try {
          hardware = start();
          return hardware;
        } catch (DeviceUnavailableException e) {
          failure = e;
        }
      }
      throw new DeviceUnavailableException(
          String.valueOf(failure.getMessage()), failure.getCause());
    }
    return hardware;
  }

  private static Hardware start() {
    if (ModuleLayer.boot().findModule("tornado.runtime").isEmpty()) {
      throw new DeviceUnavailableException(
          "this JVM was started without TornadoVM; install an SDK, and start Java with @$TORNADOVM_HOME/tornado-argfile");
    }
    if (ClassLoader.getSystemResource(Generated.class.getName().replace('.', '/') + ".class")
        == null) {
      throw new DeviceUnavailableException(
          "TornadoVM reads kernels through the system class loader; put the tornado-linalg jars on the JVM's own class path");
    }
    try {
      return new Hardware();
    } catch (DeviceUnavailableException | OutOfMemoryError e) {
      throw e;
    } catch (RuntimeException | Error e) {
      throw new DeviceUnavailableException("TornadoVM " + Refusals.ofFailedStart(e), e);
    }
  }
}
