package org.tornadolinalg.internal.jvm;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.List;
import org.tornadolinalg.KernelException;
import org.tornadolinalg.internal.jvm.threads.Workers;
import org.tornadolinalg.internal.kernel.tree.Listing;
import org.tornadolinalg.internal.kernel.tree.Program;
import org.tornadolinalg.internal.kernel.tree.Stmt;
import org.tornadolinalg.internal.spi.Buffer;
import org.tornadolinalg.internal.spi.CompiledKernel;

/** A lowered kernel, whose launches are cut into boxes for the worker threads. */
final class ThreadedKernel implements CompiledKernel {
  /** Statements that take long enough to pay for waking a thread. */
  private static final long STATEMENTS_PER_TASK = 200_000;

  private static final int TASKS_PER_WORKER = 32;

  private final Program program;
  private final Workers workers;
  private final JvmKernel[] instances;
  private final long statementsPerItem;

  ThreadedKernel(Program program, Workers workers) {
    this.program = program;
    this.workers = workers;
    instances = new JvmKernel[workers.count()];
    try {
      // A hidden class is unloaded once the cache has dropped it.
      byte[] classFile = new JvmLowering(program).classFile();
      Class<?> type = MethodHandles.lookup().defineHiddenClass(classFile, true).lookupClass();
      Constructor<? extends JvmKernel> constructor =
          type.asSubclass(JvmKernel.class).getConstructor();
      for (int worker = 0; worker < instances.length; worker++) {
        instances[worker] = constructor.newInstance();
      }
    } catch (ReflectiveOperationException | LinkageError | IllegalArgumentException e) {
      throw new KernelException("kernel " + program.name() + " did not compile for jvm: " + e, e);
    }
    List<Stmt> statements = Stmt.flatten(program.body());
    boolean loops = statements.stream().anyMatch(Stmt.Loop.class::isInstance);
    statementsPerItem = statements.size() * (program.isGrouped() ? 512L : loops ? 32L : 1L) + 1;
  }

  @Override
  public void launch(Buffer[] buffers, long[] arguments, int[] extents) {
    MemorySegment[] segments = new MemorySegment[buffers.length];
    for (int b = 0; b < buffers.length; b++) {
      segments[b] = OffHeapSlab.memory(buffers[b]);
    }
    int[] box = new int[2 * extents.length];
    long work = statementsPerItem;
    for (int d = 0; d < extents.length; d++) {
      box[2 * d + 1] = extents[d];
      work *= extents[d];
    }
    long wanted = Math.min(work / STATEMENTS_PER_TASK, (long) TASKS_PER_WORKER * instances.length);
    try {
      if (wanted < 2) {
        instances[0].run(segments, arguments, box);
      } else {
        share(segments, arguments, box, dimensionToCut(extents), (int) wanted);
      }
    } catch (IndexOutOfBoundsException | ArithmeticException e) {
      throw new KernelException("kernel " + program.name() + " failed on jvm: " + e, e);
    }
  }

  private void share(MemorySegment[] segments, long[] arguments, int[] box, int cut, int wanted) {
    long extent = box[2 * cut + 1];
    int tasks = (int) Math.min(wanted, extent);
    workers.run(
        tasks,
        (task, worker) -> {
          int[] part = box.clone();
          part[2 * cut] = (int) (extent * task / tasks);
          part[2 * cut + 1] = (int) (extent * (task + 1) / tasks);
          instances[worker].run(segments, arguments, part);
        });
  }

  /** The outermost dimension that shares evenly keeps each thread's memory together. */
  private int dimensionToCut(int[] extents) {
    int longest = 0;
    for (int d = 0; d < extents.length; d++) {
      if (extents[d] >= 4 * instances.length) {
        return d;
      }
      longest = extents[d] > extents[longest] ? d : longest;
    }
    return longest;
  }

  @Override
  public String source() {
    return Listing.of(program);
  }
}
