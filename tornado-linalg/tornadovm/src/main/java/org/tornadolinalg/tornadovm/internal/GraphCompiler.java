package org.tornadolinalg.tornadovm.internal;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.DType;
import org.tornadolinalg.KernelException;
import org.tornadolinalg.OutOfDeviceMemoryException;
import org.tornadolinalg.internal.kernel.lang.Form;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Order;
import org.tornadolinalg.internal.kernel.lang.Signature;
import org.tornadolinalg.internal.kernel.lang.Structure;
import uk.ac.manchester.tornado.api.exceptions.TornadoOutOfMemoryException;

/** Compiles graphs, from the source that TornadoVM generated earlier where there is any. */
final class GraphCompiler {
  /** Fills a graph with one task, made from the source if one is given. */
  interface Recipe {
    void fill(Graph.Builder builder, @Nullable Path source);
  }

  /** The arguments of a vector operand, of which the device's own kernels use only the offset. */
  static final int ARGUMENTS_PER_OPERAND = 5;

  private final SharedDevice device;
  private final SourceCache sources;
  private final Map<Kernel, TaskClass> ownKernels = new HashMap<>();

  GraphCompiler(SharedDevice device) {
    this.device = device;
    sources = new SourceCache(device.hardware());
  }

  SourceCache sources() {
    return sources;
  }

  /** Lowers, once, an element kernel of the device's own over vectors of the given types. */
  TaskClass lower(Kernel kernel, int scalars, DType... types) {
    return ownKernels.computeIfAbsent(
        kernel,
        _ -> {
          List<Form> vectors =
              Stream.of(types)
                  .<Form>map(
                      type -> new Form.Stored(type, Structure.GENERAL, false, Order.BY_COLUMNS))
                  .toList();
          Signature signature = new Signature(kernel, vectors, List.of());
          return new TaskClass(
              new TaskLayout(
                  kernel.build(signature, 1, types.length * ARGUMENTS_PER_OPERAND + scalars)));
        });
  }

  Graph compile(TaskClass code, Recipe recipe) {
    Optional<Path> source = sources.find(code);
    if (source.isPresent()) {
      try {
        return compile(code.entryPoint(), builder -> recipe.fill(builder, source.get()));
      } catch (KernelException _) {
        // The source is to blame only if compiling afresh works.
        Graph graph = compile(code.entryPoint(), builder -> recipe.fill(builder, null));
        sources.distrust(code);
        return graph;
      }
    }
    Graph graph = compile(code.entryPoint(), builder -> recipe.fill(builder, null));
    graph.source().ifPresent(text -> sources.keep(code, text));
    return graph;
  }

  Graph compile(String what, Consumer<Graph.Builder> tasks) {
    try {
      Graph.Builder builder = new Graph.Builder();
      tasks.accept(builder);
      return builder.compile(device);
    } catch (TornadoOutOfMemoryException e) {
      throw new OutOfDeviceMemoryException(
          "the device is full, or TornadoVM's cap tornado.device.memory is reached");
    } catch (OutOfDeviceMemoryException | OutOfMemoryError | StackOverflowError e) {
      throw e;
    } catch (RuntimeException | Error e) {
      // TornadoVM and Graal report a failed compilation with errors as well as exceptions.
      throw new KernelException(
          what + " did not compile for " + device.description().hardware() + ": " + e, e);
    }
  }
}
