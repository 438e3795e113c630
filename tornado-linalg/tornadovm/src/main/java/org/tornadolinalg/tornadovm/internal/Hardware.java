package org.tornadolinalg.tornadovm.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.tornadolinalg.DeviceUnavailableException;
import org.tornadolinalg.internal.spi.Backend;
import org.tornadolinalg.internal.spi.Description;
import uk.ac.manchester.tornado.api.TornadoRuntime;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.enums.TornadoDeviceType;
import uk.ac.manchester.tornado.api.runtime.TornadoRuntimeProvider;

/** The devices that TornadoVM finds. Making one starts TornadoVM. */
final class Hardware {
  private static final int LARGEST_GROUP = 256;
  private static final long SMALLEST_SLAB = 32L << 20;

  private final List<SharedDevice> devices = new ArrayList<>();

  Hardware() {
    Settings.requireSafe();
    TornadoRuntime runtime = TornadoRuntimeProvider.getTornadoRuntime();
    for (int b = 0; b < runtime.getNumBackends(); b++) {
      for (int d = 0; d < runtime.getBackend(b).getNumDevices(); d++) {
        TornadoDevice device = runtime.getBackend(b).getDevice(d);
        devices.add(new SharedDevice(device, describe(device, "tornado:" + b + ":" + d)));
      }
    }
    if (devices.isEmpty()) {
      throw new DeviceUnavailableException(
          "TornadoVM found no device; " + TornadoProvider.DRIVER_REMEDY);
    }
  }

  static Description describe(TornadoDevice device, String name) {
    long largest =
        Math.min(
            device.getPhysicalDevice().getDeviceMaxWorkGroupSize()[0],
            device.getPhysicalDevice().getDeviceMaxWorkItemSizes()[0]);
    String hardware =
        "%s (%s, %s, %s)"
            .formatted(
                device.getPhysicalDevice().getDeviceName().strip(),
                device.getDeviceType(),
                device.getTornadoVMBackend(),
                device.getPlatformName());
    return new Description(
        name,
        hardware,
        device.getDeviceType() == TornadoDeviceType.GPU,
        device.getDeviceContext().isFP64Supported(),
        Integer.highestOneBit(Math.clamp(largest, 1, LARGEST_GROUP)),
        device.getDeviceLocalMemorySize(),
        false,
        SMALLEST_SLAB);
  }

  List<Description> descriptions() {
    return devices.stream().map(SharedDevice::description).toList();
  }

  /**
   * With no numbers in the name, a GPU comes before a CPU, and one with double before one without.
   */
  Backend open(String name) {
    return devices.stream()
        .filter(device -> name.equals("tornado") || name.equals(device.description().name()))
        .min(
            Comparator.comparing((SharedDevice device) -> !device.description().gpu())
                .thenComparing(device -> !device.description().supportsDouble()))
        .map(TornadoBackend::new)
        .orElseThrow(() -> unknown(name));
  }

  private DeviceUnavailableException unknown(String name) {
    String known =
        descriptions().stream()
            .map(device -> device.name() + " is " + device.hardware())
            .collect(Collectors.joining("; "));
    return new DeviceUnavailableException("unknown device '" + name + "'; " + known);
  }
}
