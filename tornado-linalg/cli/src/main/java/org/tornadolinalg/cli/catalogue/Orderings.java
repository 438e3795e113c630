package org.tornadolinalg.cli.catalogue;

import static org.tornadolinalg.OperationFamily.ORDERING;
import static org.tornadolinalg.cli.catalogue.Input.INDICES;
import static org.tornadolinalg.cli.catalogue.Input.SORTED;
import static org.tornadolinalg.cli.catalogue.Input.VECTOR;
import static org.tornadolinalg.cli.catalogue.Operation.ofVector;
import static org.tornadolinalg.cli.catalogue.Samples.on;

import java.util.List;
import org.tornadolinalg.DType;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Linalg;
import org.tornadolinalg.ejml.Reference;

/** Sorting and indexing. */
final class Orderings {
  /** Complex numbers have no order. */
  static final Samples ORDERED = on().refusing(DType::isComplex);

  static final List<Operation> ALL =
      List.of(
          ofVector("sort", "elements ascending, NaN last", Linalg::sort, Reference::sort)
              .tried(ORDERED)
              .warmedBy(ORDERING),
          ofVector("argsort", "indices that sort x stably", Linalg::argsort, Reference::argsort)
              .tried(ORDERED)
              .warmedBy(ORDERING),
          ofVector("reverse", "elements from last to first", Linalg::reverse, Reference::reverse),
          ofVector(
              "indicesWhere",
              "indices of the elements that are not 0",
              Linalg::indicesWhere,
              Reference::indicesWhere),
          new Operation(
                  "searchSorted x y",
                  "where each of y belongs in the sorted x",
                  c -> Linalg.searchSorted(c.vector(0), c.vector(1)),
                  c -> Reference.searchSorted(c.vector(0), c.vector(1)))
              .tried(on(SORTED).refusing(DType::isComplex))
              .warmedBy(ORDERING),
          new Operation(
                  "gather x i",
                  "elements of x at the indices i, from 0",
                  c -> Linalg.gather(c.vector(0), integers(c.vector(1))),
                  c -> Reference.gather(c.vector(0), c.vector(1)))
              .tried(on(VECTOR, INDICES))
              .warmedBy(ORDERING));

  private Orderings() {}

  /** A text file gives whole numbers as F64. */
  private static DeviceVector integers(DeviceVector indices) {
    return indices.dtype().isFloating() ? Linalg.convert(indices, DType.I64) : indices;
  }
}
