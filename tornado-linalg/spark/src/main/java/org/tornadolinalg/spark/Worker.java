package org.tornadolinalg.spark;

import java.util.function.Function;
import org.tornadolinalg.Device;
import org.tornadolinalg.Scope;

/** Lends a device for one turn of work, and then frees every array that the turn made. */
interface Worker {
  <T> T turn(Function<Device, T> work);

  static Worker on(Device device) {
    return new Worker() {
      @Override
      public <T> T turn(Function<Device, T> work) {
        try (Scope _ = device.scope()) {
          return work.apply(device);
        }
      }
    };
  }
}
