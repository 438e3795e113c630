package org.tornadolinalg;

import java.util.List;

/** Some eigenvalues of a Hermitian operator with their vectors, as {@code lanczos} finds them. */
public final class Eigenpairs extends DeviceResult {
  private final DeviceVector eigenvalues;
  private final Dense eigenvectors;
  private final DeviceVector residuals;
  private final int iterations;

  Eigenpairs(DeviceVector eigenvalues, Dense eigenvectors, DeviceVector residuals, int iterations) {
    this.eigenvalues = eigenvalues;
    this.eigenvectors = eigenvectors;
    this.residuals = residuals;
    this.iterations = iterations;
  }

  /** Returns a view of the eigenvalues, which are real and ascend. */
  public DeviceVector eigenvalues() {
    return viewOf(eigenvalues);
  }

  /** Returns a view of the orthonormal eigenvectors, a column for each value. */
  public Dense eigenvectors() {
    return viewOf(eigenvectors);
  }

  /** Returns a view of {@code ‖A·v − λ·v‖} for each pair, computed afresh from its vector. */
  public DeviceVector residuals() {
    return viewOf(residuals);
  }

  /** Returns how often the operator was applied. */
  public int iterations() {
    return iterations;
  }

  @Override
  List<DeviceArray> arrays() {
    return List.of(eigenvalues, eigenvectors, residuals);
  }
}
