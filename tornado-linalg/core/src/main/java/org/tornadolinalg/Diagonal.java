package org.tornadolinalg;

import org.tornadolinalg.internal.runtime.Strided;

/** A square matrix that stores its diagonal alone. Its zeros are exact, even beside infinity. */
public final class Diagonal extends DeviceMatrix {
  Diagonal(Origin origin, Strided operand) {
    super(origin, operand);
  }

  @Override
  public Diagonal transpose() {
    return (Diagonal) super.transpose();
  }

  @Override
  public Diagonal adjoint() {
    return (Diagonal) super.adjoint();
  }

  @Override
  public Diagonal conj() {
    return (Diagonal) super.conj();
  }
}
