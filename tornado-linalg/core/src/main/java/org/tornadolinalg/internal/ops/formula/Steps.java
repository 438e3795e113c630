package org.tornadolinalg.internal.ops.formula;

import java.util.ArrayList;
import java.util.List;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Builder;
import org.tornadolinalg.internal.kernel.lang.Val;

/**
 * A function without its numbers: the option that selects a kernel. Each step refers to earlier
 * ones by position, and the last is the result.
 */
record Steps(List<Step> list, List<DType> scalarTypes) {
  sealed interface Step {
    /** Returns the positions of the steps that it is computed from. */
    default List<Integer> arguments() {
      return List.of();
    }
  }

  record Input(int position) implements Step {}

  record Scalar(int position) implements Step {}

  record Cast(int argument, DType type) implements Step {
    @Override
    public List<Integer> arguments() {
      return List.of(argument);
    }
  }

  record Call(Primitive primitive, List<Integer> arguments) implements Step {}

  Val evaluate(Builder k, List<Val> inputs, List<Val> scalars) {
    List<Val> values = new ArrayList<>();
    for (Step step : list) {
      values.add(
          switch (step) {
            case Input input -> inputs.get(input.position);
            case Scalar scalar -> scalars.get(scalar.position);
            case Cast cast -> values.get(cast.argument).cast(cast.type);
            case Call call ->
                call.primitive.apply(k, call.arguments.stream().map(values::get).toList());
          });
    }
    return values.getLast();
  }
}
