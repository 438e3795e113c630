package org.tornadolinalg.spark;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;
import org.apache.spark.resource.ResourceInformation;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.Device;
import org.tornadolinalg.KernelException;

/**
 * A device that the tasks of one executor share, open until the process ends. They take turns, a
 * block at a time, and keep nothing on it in between: so its memory does not grow with their
 * number, and a task that dies leaves nothing behind.
 */
final class ExecutorDevice {
  private record Request(String name, Optional<String> gpu) {}

  private static final Map<Request, ExecutorDevice> SHARED = new ConcurrentHashMap<>();

  private final Supplier<Device> opener;
  private final ReentrantLock lock = new ReentrantLock(true);
  private @Nullable Device device;

  ExecutorDevice(Supplier<Device> opener) {
    this.opener = opener;
  }

  /** Returns the worker of the task that is running on this thread. */
  static Worker forTask(Settings settings) {
    Optional<String> gpu =
        Optional.ofNullable(TaskContext.get().resourcesJMap().get("gpu"))
            .map(ResourceInformation::addresses)
            .flatMap(addresses -> List.of(addresses).stream().findFirst());
    return SHARED
        .computeIfAbsent(
            new Request(settings.device(), gpu), request -> new ExecutorDevice(() -> open(request)))
        .within(settings.memory());
  }

  private static Device open(Request request) {
    String name = request.name();
    if (request.gpu().isPresent() && (name.isEmpty() || name.equals("tornado"))) {
      return Device.open(Gpus.nameAt(request.gpu().get()));
    }
    return name.isEmpty() ? Device.open() : Device.open(name);
  }

  Worker within(long memory) {
    return new Worker() {
      @Override
      public <T> T turn(Function<Device, T> work) {
        return ExecutorDevice.this.turn(memory, work);
      }
    };
  }

  private <T> T turn(long memory, Function<Device, T> work) {
    lock.lock();
    try {
      return Worker.on(opened(memory)).turn(work);
    } catch (KernelException e) {
      // After a driver's failure every read throws, so a retry needs the device opened anew.
      close();
      throw e;
    } finally {
      lock.unlock();
    }
  }

  /** A new limit gets a new device, since a pool cannot always shrink to it. */
  private Device opened(long memory) {
    if (device == null || device.memory().limit() != memory) {
      close();
      device = opener.get();
      device.memory().setLimit(memory);
    }
    return device;
  }

  private void close() {
    Device open = device;
    device = null;
    if (open != null) {
      open.close();
    }
  }
}
