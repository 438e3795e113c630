package org.tornadolinalg.tests.kernel;

import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.DType.I32;
import static org.tornadolinalg.DType.I64;

import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.tornadolinalg.DType;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.internal.kernel.lang.Form;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Signature;
import org.tornadolinalg.internal.kernel.tree.Program;
import org.tornadolinalg.internal.ops.support.Scalars;
import org.tornadolinalg.internal.runtime.Backends;
import org.tornadolinalg.internal.runtime.Engine;
import org.tornadolinalg.internal.runtime.Launch;
import org.tornadolinalg.internal.runtime.Strided;

/** Runs kernels on the suite's device, below the public API, on vectors of boxed numbers. */
final class Rig implements AutoCloseable {
  /** A vector of a real type. */
  record Data(DType type, Number[] values) {
    static Data zeros(DType type, int length) {
      return of(type, Collections.nCopies(length, 0));
    }

    static Data of(DType type, List<? extends Number> values) {
      return new Data(
          type, values.stream().map(value -> Interpreter.as(type, value)).toArray(Number[]::new));
    }
  }

  private final Engine engine = new Engine(Backends.open(Backends.choose().name()));

  /** Returns the contents of the operands after a launch on the device. */
  List<Number[]> launch(Kernel kernel, List<Data> operands, int count) {
    return engine.operate(
        () -> {
          List<Strided> vectors = operands.stream().map(this::upload).toList();
          Launch.of(kernel, vectors).over(count);
          return vectors.stream().map(Rig::download).toList();
        });
  }

  /** Returns the contents of the operands after the interpreter has run the same launch. */
  List<Number[]> interpret(Kernel kernel, List<Data> operands, int count) {
    List<Number[]> buffers = operands.stream().map(data -> data.values.clone()).toList();
    long[] arguments =
        operands.stream()
            .flatMapToLong(data -> Arrays.stream(new long[] {data.values.length, 1, 0, 1, 0}))
            .toArray();
    List<Form> forms =
        engine.operate(
            () -> operands.stream().map(data -> engine.vector(data.type, 0).form()).toList());
    Program program =
        kernel.build(
            new Signature(kernel, forms, List.of()),
            engine.description().groupSize(),
            arguments.length);
    new Interpreter(program, buffers, arguments).run(count);
    return buffers;
  }

  private Strided upload(Data data) {
    HostArray host = HostArray.zeros(data.type, data.values.length);
    for (int n = 0; n < data.values.length; n++) {
      Number value = data.values[n];
      switch (data.type) {
        case F32 -> host.data().setAtIndex(ValueLayout.JAVA_FLOAT, n, value.floatValue());
        case F64 -> host.data().setAtIndex(ValueLayout.JAVA_DOUBLE, n, value.doubleValue());
        case I32 -> host.data().setAtIndex(ValueLayout.JAVA_INT, n, value.intValue());
        case I64 -> host.data().setAtIndex(ValueLayout.JAVA_LONG, n, value.longValue());
        default -> host.data().setAtIndex(ValueLayout.JAVA_BYTE, n, value.byteValue());
      }
    }
    Strided vector = engine.vector(data.type, data.values.length);
    engine.upload(host.data(), vector);
    return vector;
  }

  private static Number[] download(Strided vector) {
    HostArray host = Scalars.read(vector);
    DType type = vector.dtype();
    return IntStream.range(0, vector.rows())
        .mapToObj(
            n ->
                type.isFloating()
                    ? Interpreter.as(type, host.getDouble(n))
                    : Interpreter.as(type, host.getLong(n)))
        .toArray(Number[]::new);
  }

  @Override
  public void close() {
    engine.close();
  }
}
