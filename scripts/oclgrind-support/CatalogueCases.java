import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.tornadolinalg.DType;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.Scope;
import org.tornadolinalg.cli.catalogue.Call;
import org.tornadolinalg.cli.catalogue.Catalogue;
import org.tornadolinalg.cli.catalogue.Operation;
import org.tornadolinalg.ejml.Expected;

/** The catalogue's samples, so that a new operation needs no case of its own. */
final class CatalogueCases {
  /** Its square is just over a group's 256 items. */
  private static final int SIZE = 17;

  private CatalogueCases() {}

  /** Returns cases with names such as "catalogue pinv {}". */
  static Stream<Cases.Case> all() {
    return Stream.of(DType.F32, DType.C64)
        .flatMap(dtype -> Catalogue.operations().stream().flatMap(op -> of(op, dtype)));
  }

  private static Stream<Cases.Case> of(Operation operation, DType dtype) {
    return operation.sampleOptions(dtype).stream()
        .filter(_ -> operation.accepts(dtype))
        .map(
            options ->
                new Cases.Case(
                    "catalogue " + operation + " " + options,
                    List.of(dtype),
                    in -> check(operation, options, in)));
  }

  /** The reference judges the answer, so none is left to compare between devices. */
  private static List<DeviceArray> check(
      Operation operation, Map<String, String> options, Inputs in) {
    Call call =
        operation.call(operation.sampleOperands(in.device(), in.dtype(), SIZE, SIZE, 1), options);
    Expected expected = call.reference();
    if (!(expected.relativeError(call.run()) <= expected.tolerance())) {
      throw new AssertionError(operation + " " + options + " differs from its reference");
    }
    return List.of();
  }

  /** Tries a case on a quick device. */
  static boolean reachesAny(Cases.Case each, Device device, Set<String> kernels) {
    if (kernels.isEmpty()) {
      return false;
    }
    try (Scope _ = device.scope()) {
      return device
          .trace(() -> each.answers().apply(new Inputs(device, each.dtypes().getFirst())))
          .launches()
          .stream()
          .anyMatch(launch -> kernels.contains(launch.kernel()));
    }
  }
}
