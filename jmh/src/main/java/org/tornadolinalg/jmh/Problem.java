package org.tornadolinalg.jmh;

import java.util.List;
import org.tornadolinalg.DType;
import org.tornadolinalg.HostArray;

/** An operation with its operands. */
record Problem(Operation operation, List<Input> inputs) {
  static Problem of(Operation operation, Input... inputs) {
    return new Problem(operation, List.of(inputs));
  }

  Input first() {
    return inputs.getFirst();
  }

  Input last() {
    return inputs.getLast();
  }

  DType dtype() {
    return first().dtype();
  }

  List<HostArray> hosts() {
    return inputs.stream().map(Input::host).toList();
  }
}
