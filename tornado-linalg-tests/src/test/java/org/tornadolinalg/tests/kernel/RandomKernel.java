package org.tornadolinalg.tests.kernel;

import static org.tornadolinalg.DType.BOOL;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.DType.I32;
import static org.tornadolinalg.DType.I64;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Builder;
import org.tornadolinalg.internal.kernel.lang.Cells;
import org.tornadolinalg.internal.kernel.lang.Group;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.kernel.lang.Var;
import org.tornadolinalg.internal.kernel.tree.Op;

/** Writes a random kernel from a seed: expressions, variables, branches, loops and phases. */
final class RandomKernel {
  static final List<DType> TYPES = List.of(F32, F64, I32, I64, BOOL);
  static final int GROUP = 16;

  /** Each item stores this many values of each type. */
  static final int OUTPUTS = 2;

  private static final double[] REALS = {
    0, -0.0, 1, -1, 0.5, 1e30, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
  };
  private static final int[] INTEGERS = {0, 1, -1, 2, 4, 5, 31, 255, 65_535, -8};

  private final Builder k;
  private final SplittableRandom random;
  private final List<Mat> inputs = new ArrayList<>();
  private final List<Mat> outputs = new ArrayList<>();
  private final List<Val> values = new ArrayList<>();
  private final List<Var> variables = new ArrayList<>();

  private RandomKernel(Builder k, long seed) {
    this.k = k;
    random = new SplittableRandom(seed);
    TYPES.forEach(_ -> inputs.add(k.operand()));
    TYPES.forEach(_ -> outputs.add(k.operand()));
  }

  static Kernel perElement(long seed) {
    return Kernel.perElement("random_elements", 1, k -> new RandomKernel(k, seed).elementBody());
  }

  static Kernel perGroup(long seed, int phaseLength) {
    return Kernel.perGroup(
        "random_groups", _ -> GROUP, g -> new RandomKernel(g, seed).groupBody(g, phaseLength));
  }

  private void elementBody() {
    read(k.index(0));
    for (int v = 0; v < 2 * TYPES.size(); v++) {
      variables.add(k.variable(any(TYPES.get(v % TYPES.size()))));
    }
    statements(30, 3);
    write(k.index(0));
  }

  /** Items pass values round through local memory, in a loop whose length the group computes. */
  private void groupBody(Group g, int phaseLength) {
    DType passed = pick(TYPES);
    Cells cells = g.shared(passed, GROUP);
    read(g.index(0));
    for (int v = 0; v < 2 * TYPES.size(); v++) {
      variables.add(g.perItem(any(TYPES.get(v % TYPES.size()))));
    }
    Val first = g.index(0).times(GROUP);
    g.loop(
        any(I32).and(3),
        round -> {
          g.phase(
              me ->
                  scoped(
                      () -> {
                        read(first.plus(me));
                        statements(phaseLength, 2);
                        cells.store(me, pick(variables).get());
                      }));
          scoped(
              () -> {
                values.addAll(List.of(round, cells.load(random.nextInt(GROUP))));
                g.phase(
                    me ->
                        scoped(
                            () -> {
                              pick(variables)
                                  .set(cells.load(me.plus(round).plus(1).and(GROUP - 1)));
                              statements(phaseLength, 2);
                            }));
              });
        });
    g.phase(
        me -> {
          read(first.plus(me));
          statements(4, 1);
          g.when(any(BOOL), () -> write(first.plus(me)));
        });
  }

  private void read(Val item) {
    inputs.forEach(input -> values.addAll(List.of(input.load(item), input.load(item.plus(1)))));
  }

  private void write(Val item) {
    for (int v = 0; v < variables.size(); v++) {
      outputs
          .get(v % TYPES.size())
          .store(item.times(OUTPUTS).plus(v / TYPES.size()), variables.get(v).get());
    }
  }

  private void statements(int count, int depth) {
    for (int n = 0; n < count; n++) {
      switch (random.nextInt(depth > 0 ? 11 : 7)) {
        case 0, 1, 2 -> values.add(expression());
        case 3, 4 -> pick(variables).set(expression());
        case 5 -> values.add(pick(variables).get());
        case 6 -> swap(random.nextInt(TYPES.size()));
        case 7, 8 -> k.when(condition(), () -> scoped(() -> statements(4, depth - 1)));
        case 9 ->
            k.loop(random.nextBoolean() ? any(I32).and(3) : k.integer(3), i -> iteration(i, depth));
        default ->
            k.loopWhile(
                k.integer(4),
                i -> {
                  iteration(i, depth);
                  return pick(variables).get().lessThan(any(I32));
                });
      }
    }
  }

  private void iteration(Val index, int depth) {
    scoped(
        () -> {
          values.add(index);
          statements(4, depth - 1);
        });
  }

  private void swap(int type) {
    Val first = variables.get(type).get();
    variables.get(type).set(variables.get(type + TYPES.size()).get());
    variables.get(type + TYPES.size()).set(first);
  }

  private Val expression() {
    DType type = pick(TYPES.subList(0, 4));
    Val x = any(type);
    Val y = any(type);
    return switch (random.nextInt(12)) {
      case 0 -> x.plus(y);
      case 1 -> x.minus(y);
      case 2 -> x.times(y);
      case 3 ->
          type.isFloating()
              ? x.div(y)
              : x.div(y.and(7).plus(1)).plus(x.div(4)).minus(x.rem(x.number(8)));
      case 4 -> x.negate();
      case 5 -> x.abs();
      case 6 -> random.nextBoolean() ? x.min(y) : x.max(y);
      case 7 -> condition().select(x, y);
      case 8 -> x.cast(pick(TYPES));
      case 9 -> type.isFloating() ? x.sqrt() : x.shiftRightUnsigned(1 + random.nextInt(31)).xor(y);
      case 10 ->
          type.isFloating()
              ? x.apply(Op.FLOOR)
              : x.shiftLeft(random.nextInt(64)).shiftRight(any(I32)).or(y);
      default -> condition();
    };
  }

  private Val condition() {
    DType type = pick(TYPES);
    Val x = any(type);
    return switch (random.nextInt(6)) {
      case 0 -> x.lessThan(any(type));
      case 1 -> x.atMost(any(type));
      case 2 -> x.equalTo(any(type)).not();
      case 3 -> x.atLeast(x.number(0)).and(x.lessThan(x.number(1)).or(x.isNaN()));
      case 4 -> x.isFinite().xor(any(BOOL));
      default -> any(BOOL);
    };
  }

  private Val any(DType type) {
    if (type != BOOL && random.nextInt(5) == 0) {
      return k.constant(
          type,
          type.isFloating()
              ? REALS[random.nextInt(REALS.length)]
              : INTEGERS[random.nextInt(INTEGERS.length)]);
    }
    List<Val> ofType = values.stream().filter(value -> value.dtype() == type).toList();
    return pick(ofType.subList(Math.max(0, ofType.size() - 4), ofType.size()));
  }

  private void scoped(Runnable body) {
    int visible = values.size();
    body.run();
    values.subList(visible, values.size()).clear();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
