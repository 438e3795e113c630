package org.tornadolinalg.internal.kernel.tree;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.DType;

/** One load or store of a launch of an element kernel, and the addresses that its items reach. */
public final class Footprint {
  private final Memory.Global memory;
  private final boolean writes;
  private final int[] extents;

  /** The address as a weight for each coordinate, then a constant; null if it has no such form. */
  private final long @Nullable [] address;

  private Footprint(
      Memory.Global memory, boolean writes, int[] extents, long @Nullable [] address) {
    this.memory = memory;
    this.writes = writes;
    this.extents = extents;
    this.address = address;
  }

  /** Returns every access of a launch. */
  public static List<Footprint> of(Program program, long[] arguments, int[] extents) {
    Set<Reg> variables = program.variables();
    Map<Reg, long[]> linear = knownAtLaunch(program, arguments, extents);
    List<Footprint> all = new ArrayList<>();
    for (Stmt statement : Stmt.flatten(program.body())) {
      if (statement instanceof Stmt.Let let && !variables.contains(let.target())) {
        long[] form = evaluate(let, linear);
        if (form != null) {
          linear.put(let.target(), form);
        }
      } else if (statement instanceof Stmt.Load(Reg _, Memory.Global memory, Reg index)) {
        all.add(new Footprint(memory, false, extents, linear.get(index)));
      } else if (statement instanceof Stmt.Store(Memory.Global memory, Reg index, Reg _)) {
        all.add(new Footprint(memory, true, extents, linear.get(index)));
      }
    }
    return all;
  }

  public Memory.Global memory() {
    return memory;
  }

  /**
   * Returns whether, in one buffer and over one box, no item can read or overwrite through one
   * access what another item writes through the other. In doubt the answer is no.
   */
  public boolean keepsItemsApart(Footprint other) {
    if (!writes && !other.writes) {
      return true;
    }
    long[] mine = address;
    long[] theirs = other.address;
    int dimensions = extents.length;
    if (mine == null
        || theirs == null
        || memory.type() != other.memory.type()
        || !Arrays.equals(mine, 0, dimensions, theirs, 0, dimensions)) {
      return false;
    }
    List<Integer> byWeight =
        IntStream.range(0, dimensions)
            .filter(d -> extents[d] > 1)
            .boxed()
            .sorted(Comparator.comparingLong(d -> Math.abs(mine[d])))
            .toList();
    // A step in each dimension must clear all that the shorter steps and the constants span.
    long span = Math.abs(mine[dimensions] - theirs[dimensions]);
    for (int d : byWeight) {
      if (Math.abs(mine[d]) <= span) {
        return false;
      }
      span += Math.abs(mine[d]) * (extents[d] - 1);
    }
    return true;
  }

  private static Map<Reg, long[]> knownAtLaunch(Program program, long[] arguments, int[] extents) {
    int dimensions = extents.length;
    Map<Reg, long[]> linear = new HashMap<>();
    program
        .constants()
        .forEach((reg, value) -> linear.put(reg, term(dimensions, dimensions, value)));
    program
        .parameters()
        .forEach((reg, at) -> linear.put(reg, term(dimensions, dimensions, arguments[at])));
    linear.keySet().removeIf(reg -> reg.type() != DType.I32);
    for (int d = 0; d < dimensions; d++) {
      linear.put(program.indices().get(d), term(dimensions, d, extents[d] > 1 ? 1 : 0));
    }
    return linear;
  }

  private static long[] term(int dimensions, int position, long weight) {
    long[] form = new long[dimensions + 1];
    form[position] = weight;
    return form;
  }

  private static long @Nullable [] evaluate(Stmt.Let let, Map<Reg, long[]> linear) {
    long[] x = linear.get(let.args().getFirst());
    long[] y = linear.get(let.args().getLast());
    if (x == null || y == null) {
      return null;
    }
    int last = x.length - 1;
    long[] form = new long[x.length];
    if (let.op() == Op.ADD) {
      Arrays.setAll(form, n -> x[n] + y[n]);
    } else if (let.op() == Op.MUL && isConstant(y)) {
      Arrays.setAll(form, n -> x[n] * y[last]);
    } else if (let.op() == Op.MUL && isConstant(x)) {
      Arrays.setAll(form, n -> x[last] * y[n]);
    } else {
      return null;
    }
    // A number that wraps round in the kernel is no longer linear.
    return Arrays.stream(form).allMatch(weight -> weight == (int) weight) ? form : null;
  }

  private static boolean isConstant(long[] form) {
    return Arrays.stream(form, 0, form.length - 1).allMatch(weight -> weight == 0);
  }
}
