package org.tornadolinalg.internal.calls;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.MatrixBatch;
import org.tornadolinalg.internal.ops.copy.Copies;
import org.tornadolinalg.internal.ops.support.Scalars;
import org.tornadolinalg.internal.runtime.Operand;

/** The corners of an array as aligned text. Only they are downloaded. */
public final class Preview {
  private static final int EDGE = 4;
  private static final String GAP = "...";

  private record Span(int from, int length) {}

  private Preview() {}

  public static String of(DeviceArray array) {
    if (array instanceof MatrixBatch batch) {
      return IntStream.of(0, batch.count() - 1)
          .distinct()
          .filter(_ -> batch.count() > 0)
          .mapToObj(n -> "matrix " + n + "\n" + of(batch.matrix(n)))
          .collect(Collectors.joining("\n"));
    }
    Operand operand =
        array instanceof DeviceVector ? Calls.operand(array).transposed() : Calls.operand(array);
    List<List<String>> rows = Calls.run("preview", List.of(array), _ -> cells(operand));
    int width = rows.stream().flatMap(List::stream).mapToInt(String::length).max().orElse(1);
    return rows.stream()
        .map(
            row ->
                row.stream()
                    .map(cell -> " ".repeat(width + 2 - cell.length()) + cell)
                    .collect(Collectors.joining()))
        .collect(Collectors.joining("\n"));
  }

  private static List<List<String>> cells(Operand operand) {
    List<List<String>> rows = new ArrayList<>();
    for (Span down : operand.isEmpty() ? List.<Span>of() : spans(operand.rows())) {
      if (down.from > 0) {
        rows.add(Collections.nCopies(rows.getFirst().size(), GAP));
      }
      int top = rows.size();
      for (Span across : spans(operand.cols())) {
        HostArray corner =
            Scalars.read(
                Copies.dense(
                    operand.block(down.from, across.from, down.length, across.length),
                    operand.dtype()));
        for (int i = 0; i < down.length; i++) {
          if (across.from == 0) {
            rows.add(new ArrayList<>());
          } else {
            rows.get(top + i).add(GAP);
          }
          for (int j = 0; j < across.length; j++) {
            rows.get(top + i)
                .add(
                    corner.format(
                        (long) i * across.length + j, x -> String.format(Locale.ROOT, "%.6g", x)));
          }
        }
      }
    }
    return rows;
  }

  private static List<Span> spans(int length) {
    return length <= 2 * EDGE
        ? List.of(new Span(0, length))
        : List.of(new Span(0, EDGE), new Span(length - EDGE, EDGE));
  }
}
