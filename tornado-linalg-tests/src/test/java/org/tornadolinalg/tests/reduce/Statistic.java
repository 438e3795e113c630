package org.tornadolinalg.tests.reduce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tornadolinalg.DType.BOOL;
import static org.tornadolinalg.DType.I64;
import static org.tornadolinalg.Linalg.all;
import static org.tornadolinalg.Linalg.any;
import static org.tornadolinalg.Linalg.argmax;
import static org.tornadolinalg.Linalg.argmin;
import static org.tornadolinalg.Linalg.count;
import static org.tornadolinalg.Linalg.max;
import static org.tornadolinalg.Linalg.mean;
import static org.tornadolinalg.Linalg.min;
import static org.tornadolinalg.Linalg.norm;
import static org.tornadolinalg.Linalg.prod;
import static org.tornadolinalg.Linalg.sum;

import java.util.List;
import org.tornadolinalg.Axis;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceScalar;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Norm;
import org.tornadolinalg.tests.support.Host;

/** Each built-in reduction, beside its definition on the host. */
enum Statistic {
  SUM,
  PROD,
  MEAN,
  MIN,
  MAX,
  ARGMIN,
  ARGMAX,
  COUNT,
  ANY,
  ALL,
  NORM_ONE,
  NORM_TWO,
  NORM_INFINITY;

  boolean needsOrder() {
    return this == MIN || this == MAX || this == ARGMIN || this == ARGMAX;
  }

  DType typeFor(DType entries) {
    return switch (this) {
      case SUM, PROD -> entries.isFloating() ? entries : I64;
      case MEAN -> entries.floatingType();
      case MIN, MAX -> entries;
      case ARGMIN, ARGMAX, COUNT -> I64;
      case ANY, ALL -> BOOL;
      case NORM_ONE, NORM_TWO, NORM_INFINITY -> entries.floatingType().realType();
    };
  }

  DeviceScalar whole(DeviceMatrix a) {
    return switch (this) {
      case SUM -> sum(a);
      case PROD -> prod(a);
      case MEAN -> mean(a);
      case MIN -> min(a);
      case MAX -> max(a);
      case ARGMIN -> argmin(a);
      case ARGMAX -> argmax(a);
      case COUNT -> count(a);
      case ANY -> any(a);
      case ALL -> all(a);
      case NORM_ONE -> norm(a, Norm.ONE);
      case NORM_TWO -> norm(a);
      case NORM_INFINITY -> norm(a, Norm.INFINITY);
    };
  }

  DeviceVector along(DeviceMatrix a, Axis axis) {
    return switch (this) {
      case SUM -> sum(a, axis);
      case PROD -> prod(a, axis);
      case MEAN -> mean(a, axis);
      case MIN -> min(a, axis);
      case MAX -> max(a, axis);
      case ARGMIN -> argmin(a, axis);
      case ARGMAX -> argmax(a, axis);
      case COUNT -> count(a, axis);
      case ANY -> any(a, axis);
      case ALL -> all(a, axis);
      case NORM_ONE -> norm(a, Norm.ONE, axis);
      case NORM_TWO -> norm(a, Norm.TWO, axis);
      case NORM_INFINITY -> norm(a, Norm.INFINITY, axis);
    };
  }

  Host expectedWhole(Host a) {
    return switch (this) {
      case NORM_ONE -> Lines.whole(Lines.along(a, Axis.DOWN, NORM_ONE::of), NORM_INFINITY::of);
      case NORM_INFINITY ->
          Lines.whole(Lines.along(a, Axis.ACROSS, NORM_ONE::of), NORM_INFINITY::of);
      default -> Lines.whole(a, this::of);
    };
  }

  Complex of(List<Complex> line) {
    List<Double> reals = line.stream().map(x -> x.real() + 0.0).toList();
    long nonZero = line.stream().filter(x -> x.abs() != 0).count();
    return switch (this) {
      case SUM -> line.stream().reduce(Host.ZERO, Complex::plus);
      case PROD -> line.stream().reduce(Host.ONE, Complex::times);
      case MEAN ->
          Complex.of(
              SUM.of(line).real() / line.size(), SUM.of(line).imag() / Math.max(1, line.size()));
      case MIN -> Lines.real(reals.stream().reduce(Math::min).orElseThrow());
      case MAX -> Lines.real(reals.stream().reduce(Math::max).orElseThrow());
      case ARGMIN -> Lines.real(reals.indexOf(MIN.of(line).real()));
      case ARGMAX -> Lines.real(reals.indexOf(MAX.of(line).real()));
      case COUNT -> Lines.real((double) nonZero);
      case ANY -> Lines.real(nonZero > 0 ? 1 : 0);
      case ALL -> Lines.real(nonZero == line.size() ? 1 : 0);
      case NORM_ONE -> Lines.real(line.stream().mapToDouble(Complex::abs).sum());
      case NORM_TWO -> Lines.real(line.stream().mapToDouble(Complex::abs).reduce(0, Math::hypot));
      case NORM_INFINITY ->
          Lines.real(line.stream().mapToDouble(Complex::abs).reduce(0, Math::max));
    };
  }

  /** Checks the whole reduction and both axes. */
  void check(String what, DeviceMatrix a, Host dense, double epsilons) {
    String name = this + " of " + what + " " + a;
    DeviceScalar whole = whole(a);
    assertThat(whole.dtype()).as(name).isEqualTo(typeFor(a.dtype()));
    expectedWhole(dense).assertMatches(name, whole, epsilons);
    for (Axis axis : Axis.values()) {
      Lines.along(dense, axis, this::of).assertMatches(name + " " + axis, along(a, axis), epsilons);
    }
  }
}
