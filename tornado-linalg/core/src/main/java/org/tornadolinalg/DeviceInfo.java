package org.tornadolinalg;

import org.tornadolinalg.internal.spi.Description;

/** What a device is. */
public final class DeviceInfo {
  private final Description description;

  DeviceInfo(Description description) {
    this.description = description;
  }

  /**
   * Returns the name that {@link Device#open(String)} takes: {@code jvm} or {@code tornado:B:D}.
   */
  public String name() {
    return description.name();
  }

  /** Returns what it runs on, for people. For {@code jvm}, that includes which code runs by now. */
  public String hardware() {
    return description.hardware();
  }

  /** Returns whether it is a GPU. */
  public boolean isGpu() {
    return description.gpu();
  }

  /** Returns whether it has arrays of a type; some GPUs lack {@code F64} and {@code C128}. */
  public boolean supports(DType dtype) {
    return description.supportsDouble() || dtype.realType() != DType.F64;
  }

  @Override
  public String toString() {
    return name() + ": " + hardware();
  }
}
