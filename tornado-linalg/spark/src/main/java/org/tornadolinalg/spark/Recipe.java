package org.tornadolinalg.spark;

import static org.tornadolinalg.Linalg.hcat;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.Range;
import org.tornadolinalg.Scope;

/**
 * How rows of a dataset become rows of a matrix.
 *
 * @param inputs the leading columns, which go through the steps; any after them pass unchanged
 */
record Recipe(int inputs, List<Step> steps) implements Serializable {
  Recipe then(Step step) {
    return new Recipe(inputs, Stream.concat(steps.stream(), Stream.of(step)).toList());
  }

  int cols() {
    return steps.isEmpty() ? inputs : steps.getLast().cols();
  }

  int widest() {
    return steps.stream().mapToInt(Step::cols).reduce(inputs, Math::max);
  }

  /** Uploads a block, and takes it through the steps. */
  DeviceMatrix apply(Table rows, Device device) {
    Dense block = rows.upload(device);
    DeviceMatrix result = block.slice(Range.all(), Range.of(0, inputs));
    boolean inPlace = true;
    for (Step step : steps) {
      DeviceMatrix before = result;
      try (Scope scope = device.scope()) {
        result = scope.keep(step.apply(before));
      }
      if (!result.equals(before)) {
        before.close();
        inPlace = false;
      }
    }
    if (inPlace) {
      return block;
    }
    return rows.cols() == inputs
        ? result
        : hcat(result, block.slice(Range.all(), Range.of(inputs, rows.cols())));
  }
}
