package org.tornadolinalg.jmh;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.tornadolinalg.DType;

/** CLBlast's product of two square real matrices, on the same OpenCL device, untuned. */
final class ClBlastJobs {
  private static final int ROW_MAJOR = 101;
  private static final int AS_STORED = 111;
  private static final long READ_WRITE_COPY_OF_HOST = 1 | 1 << 5;
  private static final int BLOCKING = 1;

  private final OpenCl cl = OpenCl.load().orElseThrow();
  private final Arena arena = Arena.ofShared();
  private final boolean single;
  private final long n;
  private final MemorySegment context;
  private final MemorySegment queue;
  private final MemorySegment a;
  private final MemorySegment b;
  private final MemorySegment c;

  private ClBlastJobs(Problem problem, String hardware) {
    single = problem.dtype() == DType.F32;
    n = problem.first().rows();
    MemorySegment device = cl.device(hardware).orElseThrow();
    context =
        cl.create("clCreateContext", NULL, 1, arena.allocateFrom(ADDRESS, device), NULL, NULL);
    queue = cl.create("clCreateCommandQueue", context, device, 0L);
    a = upload(problem.first());
    b = upload(problem.last());
    c = upload(problem.last());
  }

  /** Tells whether CLBlast is installed, and OpenCL knows the hardware. */
  static boolean canRunOn(String hardware) {
    return OpenCl.load().flatMap(cl -> cl.device(hardware)).isPresent();
  }

  static Job of(Problem problem, String hardware) {
    ClBlastJobs jobs = new ClBlastJobs(problem, hardware);
    return new Job(jobs::multiply, jobs::answer, jobs::release);
  }

  private MemorySegment upload(Input input) {
    MemorySegment host =
        single
            ? arena.allocateFrom(JAVA_FLOAT, input.floats())
            : arena.allocateFrom(JAVA_DOUBLE, input.values());
    return cl.create("clCreateBuffer", context, READ_WRITE_COPY_OF_HOST, host.byteSize(), host);
  }

  private MemorySegment multiply() {
    Object one = single ? (Object) 1f : (Object) 1d;
    Object zero = single ? (Object) 0f : (Object) 0d;
    cl.call(
        single ? "CLBlastSgemm" : "CLBlastDgemm",
        ROW_MAJOR,
        AS_STORED,
        AS_STORED,
        n,
        n,
        n,
        one,
        a,
        0L,
        n,
        b,
        0L,
        n,
        zero,
        c,
        0L,
        n,
        arena.allocateFrom(ADDRESS, queue),
        NULL);
    cl.call("clFinish", queue);
    return c;
  }

  private double[] answer() {
    MemorySegment host = arena.allocate(single ? JAVA_FLOAT : JAVA_DOUBLE, n * n);
    cl.call(
        "clEnqueueReadBuffer",
        queue,
        multiply(),
        BLOCKING,
        0L,
        host.byteSize(),
        host,
        0,
        NULL,
        NULL);
    return single ? Answers.widen(host.toArray(JAVA_FLOAT)) : host.toArray(JAVA_DOUBLE);
  }

  private void release() {
    List.of(a, b, c).forEach(buffer -> cl.call("clReleaseMemObject", buffer));
    cl.call("clReleaseCommandQueue", queue);
    cl.call("clReleaseContext", context);
    arena.close();
  }
}
