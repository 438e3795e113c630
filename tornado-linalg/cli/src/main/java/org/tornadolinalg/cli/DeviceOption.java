package org.tornadolinalg.cli;

import org.jspecify.annotations.Nullable;
import org.tornadolinalg.Device;
import picocli.CommandLine.Option;

/** The choice of the one device on which a command runs. */
final class DeviceOption {
  @Option(
      names = "--device",
      paramLabel = "NAME",
      description =
          "jvm, tornado or tornado:B:D. The default is TORNADO_LINALG_DEVICE, else a GPU, else jvm.")
  @Nullable String name;

  Device open() {
    return name == null ? Device.open() : Device.open(name);
  }
}
