package org.tornadolinalg.jmh;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A line of the report: a problem, the peers that do it too, and the speed to reach. */
record Row(Group group, String name, Problem problem, List<Contender> peers, List<Target> targets) {
  /** The least that the peer's time, divided by ours, should be. */
  record Target(Contender peer, double ratio) {}

  static Row of(Group group, String name, Operation operation, Input... inputs) {
    return new Row(group, name, Problem.of(operation, inputs), List.of(), List.of());
  }

  Row against(Contender... more) {
    List<Contender> all = new ArrayList<>(peers);
    all.addAll(List.of(more));
    if (all.contains(Contender.EJML) && EjmlJobs.hasThreadedForm(problem)) {
      all.add(Contender.EJML_THREADED);
    }
    return new Row(group, name, problem, all.stream().distinct().sorted().toList(), targets);
  }

  Row target(double ratio, Contender peer) {
    List<Target> all = Stream.concat(targets.stream(), Stream.of(new Target(peer, ratio))).toList();
    return new Row(group, name, problem, peers, all).against(peer);
  }

  /** Returns the device that the targets are set for. */
  String home(String chosenDevice) {
    return group == Group.TORNADO ? chosenDevice : Bench.JVM;
  }
}
