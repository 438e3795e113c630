package org.tornadolinalg.internal.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import org.tornadolinalg.DeviceUnavailableException;
import org.tornadolinalg.internal.spi.Backend;
import org.tornadolinalg.internal.spi.BackendProvider;
import org.tornadolinalg.internal.spi.Description;

/** Finds and chooses devices. */
public final class Backends {
  private static final String VARIABLE = "TORNADO_LINALG_DEVICE";

  /** The name of a device, and why it was chosen. */
  public record Choice(String name, String reason) {}

  private Backends() {}

  /** Returns the user's choice, else a TornadoVM GPU, else jvm. */
  public static Choice choose() {
    String named = System.getenv(VARIABLE);
    if (named != null && !named.isBlank()) {
      return new Choice(named.strip(), VARIABLE + " names it");
    }
    try {
      return provider("tornado").devices().stream().anyMatch(Description::gpu)
          ? new Choice("tornado", "TornadoVM found a GPU")
          : new Choice("jvm", "TornadoVM found no GPU");
    } catch (DeviceUnavailableException e) {
      return new Choice("jvm", "there is no tornado device: " + e.getMessage());
    }
  }

  public static Backend open(String name) {
    int colon = name.indexOf(':');
    return provider(colon < 0 ? name : name.substring(0, colon)).open(name);
  }

  /** Returns every device that can be opened, jvm first. */
  public static List<Description> available() {
    List<Description> devices = new ArrayList<>();
    for (BackendProvider provider : providers()) {
      try {
        devices.addAll(provider.family().equals("jvm") ? 0 : devices.size(), provider.devices());
      } catch (DeviceUnavailableException _) {
        // Opening the family by name gives the reason.
      }
    }
    return devices;
  }

  private static BackendProvider provider(String family) {
    for (BackendProvider provider : providers()) {
      if (provider.family().equals(family)) {
        return provider;
      }
    }
    throw new DeviceUnavailableException(
        family.equals("tornado")
            ? "tornado-linalg-tornadovm is not on the class path; it is built when a TornadoVM SDK is found at TORNADOVM_HOME"
            : "unknown device '" + family + "'; use jvm, tornado or tornado:B:D");
  }

  private static ServiceLoader<BackendProvider> providers() {
    return ServiceLoader.load(BackendProvider.class, Backends.class.getClassLoader());
  }
}
