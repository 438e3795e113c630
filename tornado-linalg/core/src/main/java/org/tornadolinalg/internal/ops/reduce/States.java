package org.tornadolinalg.internal.ops.reduce;

import java.util.List;
import java.util.stream.IntStream;
import org.tornadolinalg.internal.kernel.lang.Builder;
import org.tornadolinalg.internal.kernel.lang.Cells;
import org.tornadolinalg.internal.kernel.lang.Group;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.kernel.lang.Var;

/** The places where a kernel keeps the states of a {@link Reducer}, value by value. */
final class States {
  private States() {}

  /** One state in variables. */
  record Variable(List<Var> values) {
    static Variable of(Builder k, List<Val> initial) {
      return new Variable(initial.stream().map(k::variable).toList());
    }

    static Variable perItem(Group g, List<Val> initial) {
      return new Variable(initial.stream().map(g::perItem).toList());
    }

    List<Val> get() {
      return values.stream().map(Var::get).toList();
    }

    void set(List<Val> state) {
      for (int n = 0; n < values.size(); n++) {
        values.get(n).set(state.get(n));
      }
    }
  }

  /** States in a group's memory. */
  record Shared(List<Cells> values) {
    static Shared of(Group g, Reducer reducer, int length) {
      return new Shared(reducer.stateTypes().stream().map(t -> g.shared(t, length)).toList());
    }

    List<Val> load(Val index) {
      return values.stream().map(cells -> cells.load(index)).toList();
    }

    void store(Val index, List<Val> state) {
      for (int n = 0; n < values.size(); n++) {
        values.get(n).store(index, state.get(n));
      }
    }
  }

  /** A matrix of states, by which one launch hands over to the next. */
  record Global(List<Mat> values) {
    /** Takes the next operands, as {@link Fold#allocateStates} made them. */
    static Global take(Builder k, ReducerChoice reducer) {
      return new Global(reducer.stateTypes().stream().map(_ -> k.operand()).toList());
    }

    List<Val> load(Val i, Val j) {
      return values.stream().map(matrix -> matrix.load(i, j)).toList();
    }

    void store(Val i, Val j, List<Val> state) {
      for (int n = 0; n < values.size(); n++) {
        values.get(n).store(i, j, state.get(n));
      }
    }
  }

  static List<Val> select(Val condition, List<Val> ifTrue, List<Val> ifFalse) {
    return IntStream.range(0, ifTrue.size())
        .mapToObj(n -> condition.select(ifTrue.get(n), ifFalse.get(n)))
        .toList();
  }
}
