package org.tornadolinalg.tornadovm.internal;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.lang.ref.Cleaner;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The generated classes of one task graph. TornadoVM would keep each, with its compiler's graph of
 * it, for the life of the process. They go when the task graph is closed or, since an application
 * does not tell that, when it is collected with the instances that it holds.
 */
final class LoadedTasks {
  private static final String NAME = Generated.class.getName();
  private static final Cleaner CLEANER = Cleaner.create();

  private final Map<ByteBuffer, Object> instances = new HashMap<>();
  private final List<Cleaner.Cleanable> unloadings = new ArrayList<>();

  /** Returns the instance of the class that has this bytecode. */
  Object instance(byte[] bytes) throws ReflectiveOperationException {
    ByteBuffer key = ByteBuffer.wrap(bytes);
    Object instance = instances.get(key);
    if (instance == null) {
      Class<?> type = new Loader(bytes).define();
      instance = type.getConstructor().newInstance();
      instances.put(key, instance);
      unloadings.add(CLEANER.register(instance, () -> Internals.forgetCompiled(type)));
    }
    return instance;
  }

  void unload() {
    unloadings.forEach(Cleaner.Cleanable::clean);
  }

  private static final class Loader extends ClassLoader {
    private final byte[] bytes;

    Loader(byte[] bytes) {
      super(LoadedTasks.class.getClassLoader());
      this.bytes = bytes;
    }

    Class<?> define() {
      return defineClass(NAME, bytes, 0, bytes.length);
    }

    /** TornadoVM 6 reads a kernel's bytecode through its class's loader. */
    @Override
    public @Nullable InputStream getResourceAsStream(String name) {
      return name.equals(NAME.replace('.', '/') + ".class")
          ? new ByteArrayInputStream(bytes)
          : super.getResourceAsStream(name);
    }
  }
}
