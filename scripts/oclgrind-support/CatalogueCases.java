import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.tornadolinalg.DType;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.LinalgException;
import org.tornadolinalg.Scope;
import org.tornadolinalg.cli.catalogue.Catalogue;
import org.tornadolinalg.cli.catalogue.Operation;

/** A plain call of each operation of the catalogue, so that a new one needs no case of its own. */
final class CatalogueCases {
  /** Its square is just over a group's 256 items. */
  private static final int SIZE = 17;

  private CatalogueCases() {}

  /** Returns cases with names such as "catalogue pinv". */
  static Stream<Cases.Case> all() {
    return Catalogue.operations().stream()
        .map(
            op -> new Cases.Case("catalogue " + op.name(), List.of(DType.F32), in -> call(op, in)));
  }

  private static List<DeviceArray> call(Operation operation, Inputs in) {
    List<DeviceArray> operands =
        operation.operands().stream()
            .<DeviceArray>map(
                name -> Character.isLowerCase(name.charAt(0)) ? in.vector(SIZE) : in.dominant(SIZE))
            .toList();
    return List.of(operation.call(operands, Map.of()).run());
  }

  /** Tries a case on a quick device. One that needs options or other operands reaches nothing. */
  static boolean reachesAny(Cases.Case each, Device device, Set<String> kernels) {
    if (kernels.isEmpty()) {
      return false;
    }
    try (Scope _ = device.scope()) {
      return device
          .trace(() -> each.answers().apply(new Inputs(device, DType.F32)))
          .launches()
          .stream()
          .anyMatch(launch -> kernels.contains(launch.kernel()));
    } catch (LinalgException _) {
      return false;
    }
  }
}
