package org.tornadolinalg.tests.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.DType.I32;
import static org.tornadolinalg.DType.I64;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.DType;
import org.tornadolinalg.KernelException;
import org.tornadolinalg.internal.kernel.lang.Builder;
import org.tornadolinalg.internal.kernel.lang.Cells;
import org.tornadolinalg.internal.kernel.lang.Group;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.kernel.lang.Var;
import org.tornadolinalg.internal.kernel.tree.Op;

/** Each form that TornadoVM is known to miscompile gives Java's answer, or cannot be written. */
class MiscompilationTest {
  static final List<Double> REALS =
      List.of(
          0.0,
          -0.0,
          1.0,
          -1.5,
          0.1,
          2.5,
          -7.75,
          0x1p31,
          -0x1p31,
          0x1p31 - 0.5,
          3e9,
          -1234567890123.9,
          0x1p63,
          -0x1p63,
          0x1p63 - 1024,
          1e300,
          1e-310,
          1e-40,
          Double.NaN,
          Double.POSITIVE_INFINITY,
          Double.NEGATIVE_INFINITY);
  static final List<Long> INTEGERS =
      List.of(
          0L,
          1L,
          -1L,
          3L,
          4L,
          5L,
          -5L,
          -7L,
          1L << 31,
          -(1L << 31),
          (1L << 31) - 1,
          (1L << 32) + 2,
          -(1L << 40) - 3,
          Long.MAX_VALUE,
          Long.MIN_VALUE);

  private static final Rig RIG = new Rig();

  /** A function in the kernel language, and in Java. */
  private record Twin<T>(String name, BinaryOperator<Val> kernel, BiFunction<T, T, Number> java) {}

  @AfterAll
  static void close() {
    RIG.close();
  }

  @Test
  void comparisonsAndExtremesRespectNaN() {
    checkAllPairs(
        F64,
        F64,
        REALS,
        List.of(
            new Twin<>("<=", Val::atMost, (x, y) -> x <= y ? 1 : 0),
            new Twin<>(">=", Val::atLeast, (x, y) -> x >= y ? 1 : 0),
            new Twin<>("!<", (x, y) -> x.lessThan(y).not(), (x, y) -> x < y ? 0 : 1),
            new Twin<>("isFinite", (x, _) -> x.isFinite(), (x, _) -> Double.isFinite(x) ? 1 : 0),
            new Twin<>("isNaN", (x, _) -> x.isNaN(), (x, _) -> x.isNaN() ? 1 : 0),
            new Twin<>("min", (x, y) -> x.min(y).plus(0), (x, y) -> Math.min(x, y) + 0),
            new Twin<>("max", (x, y) -> x.max(y).plus(0), (x, y) -> Math.max(x, y) + 0)));
  }

  @Test
  void arithmeticIsNeitherFusedNorRewritten() {
    checkAllPairs(
        F64,
        F64,
        REALS,
        List.of(
            new Twin<>("(x+y)-x", (x, y) -> x.plus(y).minus(x), (x, y) -> (x + y) - x),
            new Twin<>("x*y-y", (x, y) -> x.times(y).minus(y), (x, y) -> x * y - y),
            new Twin<>(
                "p+p",
                (x, y) -> Stream.of(x.times(y)).map(p -> p.plus(p)).findAny().orElseThrow(),
                (x, y) -> x * y + x * y),
            new Twin<>("1/sqrt", (x, _) -> x.number(1).div(x.sqrt()), (x, _) -> 1 / Math.sqrt(x)),
            new Twin<>(
                "float /",
                (x, y) -> x.cast(F32).div(y.cast(F32)),
                (x, y) -> x.floatValue() / y.floatValue()),
            new Twin<>(
                "NaN constant",
                (x, y) -> x.lessThan(y).select(x.number(Double.NaN), x.number(0).div(0)),
                (_, _) -> Double.NaN),
            new Twin<>("floor", (x, _) -> x.apply(Op.FLOOR), (x, _) -> Math.floor(x))));
  }

  /** Alone in its kernel, since a compiler does not fuse a product that has another use. */
  @Test
  void aProductIsRoundedBeforeItIsAdded() {
    checkAllPairs(
        F64,
        F64,
        List.of(0.1, 10.0, 1 + 0x1p-30, 1 - 0x1p-30),
        List.of(new Twin<>("x*y-1", (x, y) -> x.times(y).minus(x.number(1)), (x, y) -> x * y - 1)));
  }

  @Test
  void castsToIntegersSaturate() {
    checkAllPairs(
        F64,
        I64,
        REALS,
        List.of(
            new Twin<>("(long) double", (x, _) -> x.cast(I64), (x, _) -> x.longValue()),
            new Twin<>("(int) double", (x, _) -> x.cast(I32), (x, _) -> x.intValue()),
            new Twin<>(
                "(long) float", (x, _) -> x.cast(F32).cast(I64), (x, _) -> (long) x.floatValue()),
            new Twin<>(
                "(int) float", (x, _) -> x.cast(F32).cast(I32), (x, _) -> (int) x.floatValue())));
  }

  @Test
  void integersKeepTheirSigns() {
    checkAllPairs(
        I64,
        I64,
        INTEGERS,
        List.of(
            new Twin<>("long >>>", (x, _) -> x.shiftRightUnsigned(7), (x, _) -> x >>> 7),
            new Twin<>(
                "int >>>",
                (x, _) -> x.cast(I32).shiftRightUnsigned(31),
                (x, _) -> x.intValue() >>> 31),
            new Twin<>("long / 4", (x, _) -> x.div(4), (x, _) -> x / 4),
            new Twin<>("int / 4", (x, _) -> x.cast(I32).div(4), (x, _) -> x.intValue() / 4),
            new Twin<>("% 4", (x, _) -> x.rem(x.number(4)), (x, _) -> x % 4),
            new Twin<>(
                "range",
                (x, _) -> x.atLeast(x.number(0)).and(x.lessThan(5)),
                (x, _) -> x >= 0 && x < 5 ? 1 : 0),
            new Twin<>(
                "wrapping to 0", (x, _) -> x.plus(x).equalTo(0), (x, _) -> x + x == 0 ? 1 : 0),
            new Twin<>(
                "wrapped, then widened",
                (x, y) -> x.cast(I32).plus(y.cast(I32)).cast(I64).lessThan(y),
                (x, y) -> x.intValue() + y.intValue() < y ? 1 : 0),
            new Twin<>("abs", (x, _) -> x.abs(), (x, _) -> Math.abs(x)),
            new Twin<>("wrapping +", (x, y) -> x.plus(y).lessThan(x), (x, y) -> x + y < x ? 1 : 0),
            new Twin<>(
                "wrapping int *",
                (x, y) -> x.cast(I32).times(y.cast(I32)),
                (x, y) -> x.intValue() * y.intValue()),
            new Twin<>(
                "wrapping int +", (x, _) -> x.cast(I32).plus(1), (x, _) -> x.intValue() + 1)));
  }

  @Test
  void doubleFunctionsHaveDoublePrecision() {
    Map<Op, DoubleUnaryOperator> functions =
        Map.of(
            Op.SIN, Math::sin, Op.COS, Math::cos, Op.TAN, Math::tan, Op.EXP, Math::exp, Op.LOG,
            Math::log);
    List<Op> ops = functions.keySet().stream().sorted().toList();
    Kernel kernel =
        Kernel.perElement(
            "functions",
            1,
            k -> {
              Mat values = k.operand();
              ops.forEach(
                  op -> values.store(ops.indexOf(op), values.load(ops.indexOf(op)).apply(op)));
            });
    Number[] results =
        RIG.launch(kernel, List.of(Rig.Data.of(F64, Collections.nCopies(ops.size(), 0.7))), 1)
            .getFirst();
    ops.forEach(
        op ->
            assertThat(results[ops.indexOf(op)].doubleValue())
                .as("%s", op)
                .isCloseTo(functions.get(op).applyAsDouble(0.7), within(1e-15)));
  }

  /** Named after an OpenCL built-in, and launched on a size that is no multiple of a group. */
  @Test
  void variablesCarriedRoundLoopsAndBranches() {
    Kernel kernel =
        Kernel.perElement(
            "dot",
            1,
            k -> {
              Val n = k.index(0).and(15);
              Var previous = k.variable(k.constant(F64, 0));
              Var current = k.variable(k.constant(F64, 1));
              k.loop(
                  n,
                  _ -> {
                    Val next = previous.get().plus(current.get());
                    previous.set(current.get());
                    current.set(next);
                  });
              Var total = k.variable(previous.get());
              k.when(n.lessThan(8), () -> k.loop(n, _ -> total.add(k.integer(1000))));
              k.when(
                  n.lessThan(8).not(),
                  () ->
                      k.loopWhile(
                          n,
                          i -> {
                            total.add(k.integer(-1000));
                            return i.lessThan(2);
                          }));
              k.operand().store(k.index(0), total.get());
            });
    int[] fibonacci = {0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377, 610};
    Number[] expected =
        IntStream.range(0, 257)
            .mapToObj(i -> fibonacci[i % 16] + (i % 16 < 8 ? 1000.0 * (i % 16) : -3000))
            .toArray(Number[]::new);
    assertThat(RIG.launch(kernel, List.of(Rig.Data.zeros(F64, 257)), 257).getFirst())
        .isEqualTo(expected);
  }

  @Test
  void aConstantLocalCellIsFreshAfterABarrierAndTheLastPhaseMayDiverge() {
    Kernel kernel =
        Kernel.perGroup(
            "cell",
            _ -> 64,
            g -> {
              Cells cell = g.shared(I32, 1);
              Var seen = g.perItem(g.integer(0));
              for (int writer : new int[] {3, 40}) {
                g.phase(me -> g.when(me.equalTo(writer), () -> cell.store(0, me)));
                g.phase(_ -> seen.add(cell.load(0)));
              }
              Mat out = g.operand();
              g.forEach(g.integer(5), i -> out.store(g.index(0).times(64).plus(i), seen.get()));
            });
    Number[] expected =
        IntStream.range(0, 192).mapToObj(i -> i % 64 < 5 ? 43 : 0).toArray(Number[]::new);
    assertThat(RIG.launch(kernel, List.of(Rig.Data.zeros(I32, 192)), 3).getFirst())
        .isEqualTo(expected);
  }

  /** All items enter the loop, and nothing but its length tells their variables apart. */
  @Test
  void itemsThatLeaveALoopAtDifferentTimesKeepTheirOwnVariables() {
    Kernel kernel =
        Kernel.perGroup(
            "uneven_loop",
            _ -> 16,
            g -> {
              Mat out = g.operand();
              Var power = g.perItem(g.integer(1));
              g.phase(
                  me ->
                      g.loopWhile(
                          g.integer(16),
                          i -> {
                            power.set(power.get().times(3));
                            return i.lessThan(out.load(me));
                          }));
              g.phase(me -> out.store(me, power.get()));
            });
    List<Integer> lasts = IntStream.range(0, 16).boxed().toList();
    assertThat(RIG.launch(kernel, List.of(Rig.Data.of(I32, lasts)), 1).getFirst())
        .isEqualTo(lasts.stream().map(last -> (int) Math.pow(3, last + 1)).toArray(Number[]::new));
  }

  @Test
  void whatNoDeviceCouldRunIsRefusedWhileTheTreeIsBuilt() {
    Map<String, BiConsumer<Group, Mat>> faults =
        Map.of(
            "inside a phase or a branch",
                (g, out) -> g.when(out.rows().lessThan(2), () -> g.once(() -> {})),
            "outside a phase", (g, out) -> out.store(0, g.integer(1)),
            "variable of the whole group",
                (g, _) -> {
                  Var uniform = g.variable(g.integer(0));
                  g.phase(uniform::set);
                },
            "outside the block",
                (g, out) -> {
                  List<Val> escaped = new ArrayList<>();
                  g.loop(out.rows(), escaped::add);
                  escaped.getFirst().plus(1);
                },
            "meets a floating value", (_, out) -> out.load(0).rem(out.load(0)));
    faults.forEach(
        (message, fault) -> {
          Kernel kernel = Kernel.perGroup("faulty", g -> fault.accept(g, g.operand()));
          assertThatThrownBy(() -> RIG.launch(kernel, List.of(Rig.Data.zeros(F32, 1)), 1))
              .hasMessageContaining(message);
        });
  }

  @Test
  void aKernelThatDoesNotFitTheDeviceThrows() {
    Kernel greedy =
        Kernel.perGroup(
            "greedy",
            g -> {
              Cells cells = g.shared(F32, 1 << 28);
              Mat out = g.operand();
              g.once(() -> out.store(0, cells.load(0)));
            });
    assertThatThrownBy(() -> RIG.launch(greedy, List.of(Rig.Data.zeros(F32, 1)), 1))
        .isInstanceOf(KernelException.class)
        .hasMessageContaining("local memory");
  }

  /** TornadoVM itself would shrink the group, print a warning and go on to a wrong answer. */
  @Test
  @Tag("tornado")
  void aLaunchThatTheDriverCannotMakeThrows() {
    Kernel huge =
        Kernel.perGroup(
            "huge_group",
            _ -> 1 << 20,
            g -> {
              Mat out = g.operand();
              g.once(() -> out.store(0, g.integer(1)));
            });
    assertThatThrownBy(() -> RIG.launch(huge, List.of(Rig.Data.zeros(F32, 1)), 1))
        .isInstanceOf(KernelException.class)
        .hasMessageContaining("huge_group");
  }

  @Test
  @Tag("tornado")
  void aKernelThatTheDriverCannotCompileThrowsAndTheDeviceGoesOn() {
    Consumer<Builder> body = k -> k.operand().store(0, k.integer(7));
    List<Rig.Data> cell = List.of(Rig.Data.zeros(I32, 1));
    assertThatThrownBy(() -> RIG.launch(Kernel.perElement("not-a-c-name", 1, body), cell, 1))
        .isInstanceOf(KernelException.class)
        .hasMessageContaining("did not compile");
    assertThat(RIG.launch(Kernel.perElement("seven", 1, body), cell, 1).getFirst())
        .containsExactly(7);
  }

  private static <T extends Number> void checkAllPairs(
      DType in, DType out, List<T> values, List<Twin<T>> twins) {
    int n = values.size();
    Kernel kernel =
        Kernel.perElement(
            "twins",
            1,
            k -> {
              Mat results = k.operand();
              Mat numbers = k.operand();
              Val x = numbers.load(k.index(0).div(n));
              Val y = numbers.load(k.index(0).rem(k.integer(n)));
              twins.forEach(
                  twin ->
                      results.store(
                          k.index(0).times(twins.size()).plus(twins.indexOf(twin)),
                          twin.kernel.apply(x, y)));
            });
    Number[] results =
        RIG.launch(
                kernel,
                List.of(Rig.Data.zeros(out, n * n * twins.size()), Rig.Data.of(in, values)),
                n * n)
            .getFirst();
    for (int r = 0; r < results.length; r++) {
      Twin<T> twin = twins.get(r % twins.size());
      T x = values.get(r / twins.size() / n);
      T y = values.get(r / twins.size() % n);
      assertThat(results[r])
          .as("%s of %s and %s", twin.name, x, y)
          .isEqualTo(Interpreter.as(out, twin.java.apply(x, y)));
    }
  }
}
