package org.tornadolinalg.tornadovm.internal;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.runtime.TornadoRuntimeProvider;

/**
 * What TornadoVM knows and its API does not tell. It is asked by reflection, so that a version that
 * keeps it elsewhere costs one answer and no more.
 */
final class Internals {
  private static final String RUNTIME = "uk.ac.manchester.tornado.runtime.";
  private static final long CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT = 1 << 7;

  private Internals() {}

  /** Returns a public constant of one of the runtime's classes. */
  static Optional<Object> constant(String owner, String field) {
    try {
      return Optional.ofNullable(Class.forName(RUNTIME + owner).getField(field).get(null));
    } catch (ReflectiveOperationException _) {
      return Optional.empty();
    }
  }

  /** Takes the methods of a class that no graph uses any more out of the compiler's cache. */
  static void forgetCompiled(Class<?> generated) {
    try {
      Field cache = Class.forName(RUNTIME + "sketcher.TornadoSketcher").getDeclaredField("cache");
      if (cache.trySetAccessible() && cache.get(null) instanceof Map<?, ?> sketches) {
        for (Method method : generated.getDeclaredMethods()) {
          ask(TornadoRuntimeProvider.getTornadoRuntime(), "resolveMethod", method)
              .ifPresent(sketches::remove);
        }
      }
    } catch (ReflectiveOperationException _) {
      // This version has no such cache.
    }
  }

  /** Returns whether a device's memory is the host's, as an integrated GPU's is. */
  static boolean sharesHostMemory(TornadoDevice device) {
    return ask(device.getPhysicalDevice(), "hasDeviceUnifiedMemory").equals(Optional.of(true));
  }

  /** Returns whether a device can round float quotients and square roots correctly. */
  static boolean roundsFloatDivision(TornadoDevice device) {
    return ask(device.getPhysicalDevice(), "getDeviceSingleFPConfig")
        .map(bits -> ((Long) bits & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0)
        .orElse(true);
  }

  /** Calls a public method, if the target has one of that name that takes these arguments. */
  static Optional<Object> ask(Object target, String name, Object... arguments) {
    try {
      return method(target, name, arguments.length)
          .map(method -> invoke(method, target, arguments));
    } catch (IllegalArgumentException _) {
      return Optional.empty();
    }
  }

  /** Finds a public method that may be called from here. */
  static Optional<Method> method(Object target, String name, int parameters) {
    return Stream.of(target.getClass().getMethods())
        .filter(method -> method.getName().equals(name) && method.getParameterCount() == parameters)
        .filter(method -> method.canAccess(target))
        .findFirst();
  }

  static @Nullable Object invoke(Method method, Object target, @Nullable Object... arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (ReflectiveOperationException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }
}
