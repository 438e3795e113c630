package org.tornadolinalg.tests.design;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A file of what has been promised. A line may be added to it, never removed. */
public record ApiListing(Path file) {
  static final String UPDATE = "tornadolinalg.api.update";

  /** Holds the actual lines to the listing of that name in api/. */
  public static void check(String name, List<String> actual) throws IOException {
    new ApiListing(Path.of(System.getProperty("tornadolinalg.root"), "api", name + ".txt"))
        .check(actual, Boolean.getBoolean(UPDATE));
  }

  /** Fails unless the actual lines are the listed ones; {@code update} lists new ones instead. */
  void check(List<String> actual, boolean update) throws IOException {
    List<String> listed = Files.readAllLines(file);
    assertThat(actual)
        .as("nothing internal is exported")
        .noneMatch(line -> line.contains("internal."));
    assertThat(listed.stream().filter(line -> !actual.contains(line)))
        .as("removed from, or changed in, %s", file.getFileName())
        .isEmpty();
    List<String> added = actual.stream().filter(line -> !listed.contains(line)).toList();
    assertThat(added.stream().filter(line -> breaksImplementers(line, listed)))
        .as("new in an interface that users implement; give it a default")
        .isEmpty();
    if (update) {
      Files.write(file, actual);
    } else {
      assertThat(added)
          .as("new in %s; list it with -D%s=true", file.getFileName(), UPDATE)
          .isEmpty();
    }
  }

  private static boolean breaksImplementers(String line, List<String> listed) {
    int end = line.indexOf(": abstract ");
    return end > 0
        && listed.stream()
            .anyMatch(
                old ->
                    old.startsWith(line.substring(0, end) + ": ") && old.contains(" interface "));
  }
}
