package org.tornadolinalg.cli;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.tornadolinalg.Device;
import org.tornadolinalg.VendorRoutine;

/** What {@code doctor} says of the vendor's libraries. */
final class Libraries {
  private Libraries() {}

  /** Returns a finding for each library that is used, and for each reason why one is not. */
  static List<Finding> of(Device device) {
    Map<String, List<VendorRoutine>> byDetail =
        device.vendorRoutines().stream()
            .collect(groupingBy(VendorRoutine::detail, LinkedHashMap::new, toList()));
    return byDetail.values().stream().map(routines -> finding(device, routines)).toList();
  }

  private static Finding finding(Device device, List<VendorRoutine> routines) {
    String detail = Failures.oneLine(routines.getFirst().detail());
    if (routines.getFirst().isUsed()) {
      return Finding.ok(device.name(), detail + " runs " + list(routines));
    }
    int split = detail.lastIndexOf("; ");
    return Finding.warning(
        device.name(),
        detail.substring(0, split) + ", so the portable kernels run " + list(routines),
        detail.substring(split + 2));
  }

  private static String list(List<VendorRoutine> routines) {
    Map<String, String> types =
        routines.stream()
            .collect(
                groupingBy(
                    VendorRoutine::name,
                    LinkedHashMap::new,
                    mapping(
                        routine -> routine.dtype().name().toLowerCase(Locale.ROOT), joining(" "))));
    return types.keySet().stream()
        .map(name -> name + " (" + types.get(name) + ")")
        .collect(joining(", "));
  }
}
