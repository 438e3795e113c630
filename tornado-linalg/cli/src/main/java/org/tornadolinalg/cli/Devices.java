package org.tornadolinalg.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceInfo;
import org.tornadolinalg.DeviceUnavailableException;

/** The devices that a command works through, all opened before any work starts. */
final class Devices implements AutoCloseable {
  final List<Device> opened = new ArrayList<>();

  /** Why each of the others is left out, by name. */
  final Map<String, String> absent = new LinkedHashMap<>();

  private Devices() {}

  /** Opens the named devices, or fails; with no names, all that can be opened. */
  static Devices open(List<String> names) {
    Devices devices = new Devices();
    try {
      if (names.isEmpty()) {
        devices.openAvailable();
      } else {
        names.stream().distinct().forEach(name -> devices.opened.add(Device.open(name)));
      }
    } catch (RuntimeException e) {
      devices.close();
      throw e;
    }
    return devices;
  }

  private void openAvailable() {
    List<String> names =
        new ArrayList<>(Device.available().stream().map(DeviceInfo::name).toList());
    if (names.stream().noneMatch(Devices::isTornado)) {
      // Opening it gives the reason.
      names.add("tornado");
    }
    for (String name : names) {
      try {
        opened.add(Device.open(name));
      } catch (DeviceUnavailableException e) {
        absent.put(name, Failures.describe(e));
      }
    }
  }

  static boolean isTornado(String name) {
    return name.startsWith("tornado");
  }

  @Override
  public void close() {
    opened.forEach(Device::close);
  }
}
