package org.tornadolinalg;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;

/** The way from a public call to an operation: one device, open arrays, the device's lock. */
final class Calls {
  private Calls() {}

  /**
   * Runs an operation on the device of its arrays. Of what it allocates, only what it wraps through
   * {@link Results} survives.
   */
  static <T> T run(
      String operation, List<? extends DeviceArray> arrays, Function<Results, T> body) {
    return named(operation, () -> runUnnamed(operation, arrays, body));
  }

  private static <T> T runUnnamed(
      String operation, List<? extends DeviceArray> arrays, Function<Results, T> body) {
    if (arrays.isEmpty()) {
      throw new InvalidArgumentException(operation + " needs at least one array");
    }
    Device device = arrays.getFirst().device();
    return device.engine.operate(
        () -> {
          for (DeviceArray array : arrays) {
            if (!array.device().equals(device)) {
              throw new DeviceMismatchException(
                  "%s: %s and %s are on separately opened devices; move one with device.upload(array.toHost())"
                      .formatted(operation, arrays.getFirst(), array));
            }
            checkOpen(operation, array);
          }
          return body.apply(device.results);
        });
  }

  /** Runs an operation that takes no arrays. A failure in any of its steps gets its name. */
  static <T> T on(Device device, String operation, Function<Results, T> body) {
    return named(operation, () -> device.engine.operate(() -> body.apply(device.results)));
  }

  /** Gives any failure of the body the operation's name. */
  static <T> T named(String operation, Supplier<T> body) {
    try {
      return body.get();
    } catch (LinalgException e) {
      e.attributeTo(operation);
      throw e;
    }
  }

  /** Runs an operation that returns nothing. */
  static void perform(String operation, List<? extends DeviceArray> arrays, Runnable body) {
    run(
        operation,
        arrays,
        _ -> {
          body.run();
          return true;
        });
  }

  /** Runs an operation that writes into a destination, and returns that. */
  static <T extends DeviceArray> T into(
      String operation, List<? extends DeviceArray> inputs, T destination, Consumer<Strided> body) {
    List<DeviceArray> arrays = new ArrayList<>(inputs);
    arrays.add(destination);
    perform(operation, arrays, () -> body.accept(destination.stored(operation)));
    return destination;
  }

  static void checkOpen(String operation, DeviceArray array) {
    if (array.isClosed()) {
      throw new ClosedException(
          "%s: %s was used after it, the array it views, its scope or its device was closed; scope.keep passes an array out of a scope"
              .formatted(operation, array));
    }
  }

  static List<Operand> operands(List<? extends DeviceArray> arrays) {
    return arrays.stream().map(array -> array.operand).toList();
  }

  static <T> List<T> listOf(T first, T second, T[] more) {
    List<T> all = new ArrayList<>(List.of(first, second));
    all.addAll(Arrays.asList(more));
    return all;
  }
}
