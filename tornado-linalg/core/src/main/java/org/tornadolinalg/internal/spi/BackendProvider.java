package org.tornadolinalg.internal.spi;

import java.util.List;

/**
 * A family of devices, found by {@link java.util.ServiceLoader}. Where it cannot work, its methods
 * throw {@link org.tornadolinalg.DeviceUnavailableException} with the reason and the remedy.
 */
public interface BackendProvider {
  /** Returns the part of its devices' names before any colon. */
  String family();

  List<Description> devices();

  /** Opens a device by its full name, or the best one by the family's. */
  Backend open(String name);
}
