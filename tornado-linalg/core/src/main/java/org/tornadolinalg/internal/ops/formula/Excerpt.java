package org.tornadolinalg.internal.ops.formula;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.spi.Sizes;

/** What computes one step of a formula, given the values of some earlier ones as further inputs. */
public final class Excerpt {
  private final Formula whole;
  private final int inputCount;
  private final Set<Integer> known;
  private final List<Integer> reads = new ArrayList<>();
  private final Map<Integer, Integer> positions = new HashMap<>();
  private final List<Steps.Step> steps = new ArrayList<>();
  private final List<DType> stepTypes = new ArrayList<>();
  private final List<DType> scalarTypes = new ArrayList<>();
  private final LongStream.Builder scalarBits = LongStream.builder();
  private final Formula formula;

  /** Takes a step of a formula of {@code inputCount} inputs. */
  public Excerpt(Formula whole, int inputCount, int step, Set<Integer> known) {
    this.whole = whole;
    this.inputCount = inputCount;
    this.known = known;
    positionOf(step);
    formula = new Formula(new Steps(steps, scalarTypes), scalarBits.build().toArray(), stepTypes);
  }

  public static int length(Formula formula) {
    return formula.steps.list().size();
  }

  /** Returns the computed steps before a cut that are needed after it; at the end, the result. */
  public static SortedSet<Integer> crossing(Formula formula, int cut) {
    List<Steps.Step> list = formula.steps.list();
    if (cut == list.size()) {
      return new TreeSet<>(Set.of(cut - 1));
    }
    SortedSet<Integer> needed = new TreeSet<>();
    list.subList(cut, list.size()).forEach(step -> needed.addAll(step.arguments()));
    needed.removeIf(step -> step >= cut || list.get(step).arguments().isEmpty());
    return needed;
  }

  public Formula formula() {
    return formula;
  }

  /** Returns the known steps whose values it takes, in this order, after the whole's inputs. */
  public List<Integer> reads() {
    return reads;
  }

  private int positionOf(int step) {
    Integer position = positions.get(step);
    if (position != null) {
      return position;
    }
    steps.add(copyOf(step));
    stepTypes.add(whole.stepTypes.get(step));
    positions.put(step, steps.size() - 1);
    return steps.size() - 1;
  }

  private Steps.Step copyOf(int step) {
    if (known.contains(step)) {
      reads.add(step);
      return new Steps.Input(inputCount + reads.size() - 1);
    }
    return switch (whole.steps.list().get(step)) {
      case Steps.Input input -> input;
      case Steps.Scalar scalar -> copyOfScalar(scalar.position());
      case Steps.Cast cast -> new Steps.Cast(positionOf(cast.argument()), cast.type());
      case Steps.Call call -> {
        List<Integer> arguments = new ArrayList<>();
        for (int argument : call.arguments()) {
          arguments.add(positionOf(argument));
        }
        yield new Steps.Call(call.primitive(), arguments);
      }
    };
  }

  private Steps.Step copyOfScalar(int position) {
    List<DType> types = whole.steps.scalarTypes();
    int first = types.subList(0, position).stream().mapToInt(Sizes::parts).sum();
    for (int part = 0; part < Sizes.parts(types.get(position)); part++) {
      scalarBits.add(whole.scalarBits[first + part]);
    }
    scalarTypes.add(types.get(position));
    return new Steps.Scalar(scalarTypes.size() - 1);
  }
}
