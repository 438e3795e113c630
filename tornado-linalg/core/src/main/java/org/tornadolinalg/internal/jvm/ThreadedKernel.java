package org.tornadolinalg.internal.jvm;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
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

  /** An item that costs so many statements takes far longer than its memory does. */
  private static final int COSTLY_ITEM = 200;

  private static final int STATEMENTS_PER_FUNCTION = 40;

  /** So many calls make HotSpot compile a method; a loop needs 60,000 interpreted rounds. */
  private static final int CALLS_TO_COMPILE = 256;

  private final Program program;
  private final Workers workers;
  private final Map<Access, JvmKernel[]> lowered = new EnumMap<>(Access.class);

  /** Shared with its copies, so that HotSpot compiles each class once. */
  private final Map<Access, Class<?>> classes;

  private final boolean mayBeLong;
  private final long statementsPerItem;
  private final long largestBuffer = Access.largestBuffer();
  private boolean primed;

  ThreadedKernel(Program program, Workers workers) {
    this(program, workers, new ConcurrentHashMap<>());
  }

  private ThreadedKernel(Program program, Workers workers, Map<Access, Class<?>> classes) {
    this.classes = classes;
    this.program = program;
    this.workers = workers;
    lowered.put(Access.BUFFER, lower(Access.BUFFER));
    List<Stmt> statements = Stmt.flatten(program.body());
    boolean loops = false;
    int cost = 0;
    for (Stmt statement : statements) {
      loops |= statement instanceof Stmt.Loop;
      boolean function = statement instanceof Stmt.Let let && let.op().isTranscendental();
      cost += function ? STATEMENTS_PER_FUNCTION : 1;
    }
    mayBeLong = loops || cost > COSTLY_ITEM;
    statementsPerItem = statements.size() * (program.isGrouped() ? 512L : loops ? 32L : 1L) + 1;
  }

  /** Returns the same kernel for other workers, which may run beside these. */
  ThreadedKernel copyFor(Workers others) {
    return new ThreadedKernel(program, others, classes);
  }

  /** Returns an instance for each worker. */
  private JvmKernel[] lower(Access access) {
    JvmKernel[] instances = new JvmKernel[workers.count()];
    try {
      Class<?> type = classes.get(access);
      if (type == null) {
        // A hidden class is unloaded once the cache has dropped it.
        byte[] classFile = new JvmLowering(program, access).classFile();
        type = MethodHandles.lookup().defineHiddenClass(classFile, true).lookupClass();
        classes.put(access, type);
      }
      Constructor<? extends JvmKernel> constructor =
          type.asSubclass(JvmKernel.class).getConstructor();
      for (int worker = 0; worker < instances.length; worker++) {
        instances[worker] = constructor.newInstance();
      }
      return instances;
    } catch (ReflectiveOperationException | LinkageError | IllegalArgumentException e) {
      throw new KernelException("kernel " + program.name() + " did not compile for jvm: " + e, e);
    }
  }

  @Override
  public void launch(Buffer[] buffers, long[] arguments, int[] extents) {
    long largest = 0;
    for (Buffer buffer : buffers) {
      largest = Math.max(largest, buffer.bytes());
    }
    Access access = largest <= largestBuffer ? Access.BUFFER : Access.SEGMENT;
    if (!lowered.containsKey(access)) {
      lowered.put(access, lower(access));
    }
    Object[] views = new Object[buffers.length];
    for (int b = 0; b < buffers.length; b++) {
      views[b] = access.view(OffHeapSlab.memory(buffers[b]), program.buffers().get(b).type());
    }
    try {
      run(Objects.requireNonNull(lowered.get(access)), views, arguments, extents);
    } catch (IndexOutOfBoundsException | ArithmeticException e) {
      throw new KernelException("kernel " + program.name() + " failed on jvm: " + e, e);
    }
  }

  /** A cheap kernel with no loop passes over its memory once, so it is never long. */
  @Override
  public void launchInterruptibly(Buffer[] buffers, long[] arguments, int[] extents) {
    try (var _ = mayBeLong ? workers.heedInterrupts() : null) {
      launch(buffers, arguments, extents);
    }
  }

  private void run(JvmKernel[] instances, Object[] views, long[] arguments, int[] extents) {
    int[] box = new int[2 * extents.length];
    long work = statementsPerItem;
    for (int d = 0; d < extents.length; d++) {
      box[2 * d + 1] = extents[d];
      work *= extents[d];
    }
    long most = (long) TASKS_PER_WORKER * instances.length;
    long wanted = Math.min(work / STATEMENTS_PER_TASK, most);
    boolean priming = !primed && work >= STATEMENTS_PER_TASK / 2;
    if (wanted < 2 && !priming) {
      instances[0].run(views, arguments, box);
      return;
    }
    if (priming) {
      prime(instances[0]);
    }
    int cut = dimensionToCut(extents);
    int tasks = (int) Math.min(priming ? most : wanted, extents[cut]);
    // A task of a long kernel would keep an interrupt waiting.
    int slices =
        mayBeLong ? Math.clamp(work / STATEMENTS_PER_TASK / tasks, 1, extents[cut] / tasks) : 1;
    Workers.Task share =
        (task, worker) -> {
          for (int slice = 0; slice < slices; slice++) {
            workers.checkInterrupt();
            instances[worker].run(
                views, arguments, part(box, cut, task * slices + slice, tasks * slices));
          }
        };
    if (priming && wanted < most) {
      // Compiled code takes over from one box to the next, and the compiler keeps its core.
      for (int task = 0; task < tasks; task++) {
        share.run(task, 0);
      }
    } else {
      workers.share(tasks, share);
    }
  }

  private void prime(JvmKernel instance) {
    primed = true;
    for (int call = 0; call < CALLS_TO_COMPILE; call++) {
      instance.idle();
    }
  }

  private static int[] part(int[] box, int cut, int task, int tasks) {
    long extent = box[2 * cut + 1];
    int[] part = box.clone();
    part[2 * cut] = (int) (extent * task / tasks);
    part[2 * cut + 1] = (int) (extent * (task + 1) / tasks);
    return part;
  }

  /** The outermost dimension that shares evenly keeps each thread's memory together. */
  private int dimensionToCut(int[] extents) {
    int longest = 0;
    for (int d = 0; d < extents.length; d++) {
      if (extents[d] >= 4 * workers.count()) {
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
