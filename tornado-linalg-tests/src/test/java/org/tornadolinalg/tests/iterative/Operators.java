package org.tornadolinalg.tests.iterative;

import java.util.function.UnaryOperator;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.LinearOperator;
import org.tornadolinalg.tests.support.Host;

/** Operators whose spectra are known. */
final class Operators {
  private Operators() {}

  /** An operator as a user writes one. */
  record Custom(Device device, DType dtype, int size, UnaryOperator<DeviceVector> function)
      implements LinearOperator {
    @Override
    public DeviceVector apply(DeviceVector x) {
      return function.apply(x);
    }
  }

  /** Returns a full Hermitian matrix with these eigenvalues: their diagonal, reflected. */
  static Host withSpectrum(DType dtype, double... values) {
    int n = values.length;
    Host v = Host.random(dtype, n, 1, n);
    Host w = v.adjoint().times(2 / (v.norm() * v.norm()));
    Host diagonal = Host.of(n, 1, (i, _) -> Complex.of(values[i], 0)).asDiagonal();
    Host half = diagonal.minus(v.times(w.times(diagonal)));
    return half.minus(half.times(v).times(w));
  }

  /** Returns the second difference, whose eigenvalue k from 1 is {@code 2 − 2·cos(kπ/(n + 1))}. */
  static Host laplacian(int n) {
    return Host.of(n, n, (i, j) -> Complex.of(i == j ? 2 : Math.abs(i - j) == 1 ? -1 : 0, 0));
  }
}
