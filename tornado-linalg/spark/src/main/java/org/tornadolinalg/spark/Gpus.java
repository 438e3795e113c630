package org.tornadolinalg.spark;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceInfo;
import org.tornadolinalg.DeviceUnavailableException;

/** Finds the device behind the address of a GPU that Spark has assigned. */
final class Gpus {
  private Gpus() {}

  static String nameAt(String address) {
    String platform;
    try (Device best = Device.open("tornado")) {
      platform = platformOf(best.info());
    } catch (DeviceUnavailableException e) {
      throw new DeviceUnavailableException(refusal(address, e.getMessage()), e);
    }
    // Spark counts one maker's GPUs, each once; TornadoVM also lists integrated ones, and lists a
    // GPU again for each back end.
    return pick(
        address,
        Device.available().stream()
            .filter(info -> info.isGpu() && platformOf(info).equals(platform))
            .map(DeviceInfo::name)
            .toList());
  }

  /** A container shows only the GPU that was assigned to it, whatever its address outside. */
  static String pick(String address, List<String> gpus) {
    if (gpus.size() == 1) {
      return gpus.getFirst();
    }
    if (address.matches("\\d{1,9}") && Integer.parseInt(address) < gpus.size()) {
      return gpus.get(Integer.parseInt(address));
    }
    throw new DeviceUnavailableException(
        refusal(address, "TornadoVM finds " + (gpus.isEmpty() ? "no GPU" : gpus)));
  }

  /** The description ends with the kind of device, the back end and the platform. */
  private static String platformOf(DeviceInfo info) {
    return info.hardware().substring(info.hardware().lastIndexOf("(GPU, ") + 1);
  }

  private static String refusal(String address, @Nullable String reason) {
    return "Spark assigned GPU '%s' to this task, but %s. To work without it, set %s to jvm"
        .formatted(address, reason, Settings.DEVICE);
  }
}
