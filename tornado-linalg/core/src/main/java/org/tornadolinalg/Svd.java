package org.tornadolinalg;

import java.util.List;
import org.tornadolinalg.internal.calls.Calls;
import org.tornadolinalg.internal.calls.Results;
import org.tornadolinalg.internal.ops.spectral.SpectralSolves;
import org.tornadolinalg.internal.ops.spectral.Svds;

/** A thin singular value decomposition {@code A = U·Σ·Vᴴ}, with k = min(rows, cols) values. */
public final class Svd extends DeviceResult {
  private final Svds.Factors factors;
  private final Dense u;
  private final DeviceVector values;
  private final Dense v;
  private final DeviceVector divisors;

  Svd(Results out, Svds.Factors factors) {
    this.factors = factors;
    u = out.dense(factors.u());
    values = out.vector(factors.values());
    v = out.dense(factors.v());
    divisors = factors.divisors().isCopy() ? out.vector(factors.divisors().values()) : values;
  }

  /** Returns the rows×k left singular vectors, which are orthonormal even where A is singular. */
  public Dense u() {
    return viewOf(u);
  }

  /** Returns the singular values, which are real and descend. */
  public DeviceVector singularValues() {
    return viewOf(values);
  }

  /** Returns the singular values as the matrix Σ. */
  public Diagonal s() {
    return values.asDiagonal();
  }

  /** Returns the cols×k right singular vectors: V, not its adjoint. */
  public Dense v() {
    return viewOf(v);
  }

  /**
   * Returns {@code V·Σ⁺·Uᴴ·B}, the least-squares solution of least norm, with the default cut-off.
   */
  public Dense solve(DeviceMatrix b) {
    return solve(b, Tolerance.DEFAULT);
  }

  /** Returns {@code V·Σ⁺·Uᴴ·B}, without the singular values that the tolerance drops. */
  public Dense solve(DeviceMatrix b, Tolerance tolerance) {
    return Calls.run(
        "solve",
        List.of(u, b),
        out -> out.dense(SpectralSolves.solve(factors, b.operand, tolerance)));
  }

  /** Returns {@code V·Σ⁺·Uᴴ·b}, with the default cut-off. */
  public DeviceVector solve(DeviceVector b) {
    return solve(b, Tolerance.DEFAULT);
  }

  /** Returns {@code V·Σ⁺·Uᴴ·b}, without the singular values that the tolerance drops. */
  public DeviceVector solve(DeviceVector b, Tolerance tolerance) {
    return Calls.run(
        "solve",
        List.of(u, b),
        out -> out.vector(SpectralSolves.solve(factors, b.operand, tolerance)));
  }

  @Override
  List<DeviceArray> arrays() {
    return List.of(u, values, v, divisors);
  }
}
