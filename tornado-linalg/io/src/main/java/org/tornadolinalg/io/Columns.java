package org.tornadolinalg.io;

import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.tornadolinalg.HostArray;

/** Finds the columns that the caller chose. */
final class Columns {
  private static final int MOST_NAMES_SHOWN = 20;

  private Columns() {}

  /** Returns the chosen columns' indices, given each header row's names. */
  static int[] resolve(Source source, int width, List<List<String>> headers) {
    List<String> choices = source.options().columns();
    Map<String, Set<Integer>> exact = new HashMap<>();
    Map<String, Set<Integer>> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (List<String> names : choices.isEmpty() ? List.<List<String>>of() : headers) {
      for (int i = 0; i < names.size(); i++) {
        exact.computeIfAbsent(names.get(i), _ -> new HashSet<>()).add(i);
        anyCase.computeIfAbsent(names.get(i), _ -> new HashSet<>()).add(i);
      }
    }
    return choices.stream()
        .map(String::strip)
        .mapToInt(
            choice -> {
              Set<Integer> named =
                  exact.getOrDefault(choice, anyCase.getOrDefault(choice, Set.of()));
              return resolve(source, choice, named, width, headers);
            })
        .toArray();
  }

  private static int resolve(
      Source source, String choice, Set<Integer> named, int width, List<List<String>> headers) {
    boolean byPlace = choice.matches("#-?[0-9]+");
    if (!byPlace && named.size() == 1) {
      return named.iterator().next();
    }
    if (!byPlace && named.size() > 1) {
      throw source.error(
          0, named.size() + " columns are named " + Source.quote(choice) + "; choose by number");
    }
    String number = byPlace ? choice.substring(1) : choice;
    if (number.matches("[0-9]{1,9}")) {
      int column = Integer.parseInt(number);
      if (column >= 1 && column <= width) {
        return column - 1;
      }
    }
    String names =
        headers.stream()
            .flatMap(List::stream)
            .filter(name -> !name.isEmpty())
            .limit(MOST_NAMES_SHOWN)
            .map(Source::quote)
            .collect(Collectors.joining(", "));
    throw source.error(
        0,
        "there is no column "
            + Source.quote(number)
            + "; the columns are numbered 1 to "
            + width
            + (names.isEmpty() ? " and have no names" : " and have names such as " + names)
            + (names.contains("\ufffd") ? "; they need " + ReadOptions.ENCODING : ""));
  }

  /** Returns the chosen columns of an array whose format gives them no names. */
  static HostArray select(Source source, HostArray array) {
    int[] chosen = resolve(source, array.cols(), List.of());
    if (chosen.length == 0) {
      return array;
    }
    if (array.shape().length == 3) {
      throw source.error(0, "columns cannot be chosen from a batch; read it whole, and slice it");
    }
    HostArray result = source.allocate(0, array.dtype(), array.rows(), chosen.length);
    long size = array.dtype().byteSize();
    for (long row = 0; row < array.rows(); row++) {
      for (int i = 0; i < chosen.length; i++) {
        long from = (row * array.cols() + chosen[i]) * size;
        MemorySegment.copy(
            array.data(), from, result.data(), (row * chosen.length + i) * size, size);
      }
    }
    return result;
  }
}
