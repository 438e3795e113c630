package org.tornadolinalg.tests.design;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("once")
class ApiListingTest {
  private static final String TYPE = "Op: abstract interface Op";
  private static final String SIZE = "Op: abstract int size()";

  @TempDir Path folder;

  private ApiListing listing() throws IOException {
    return new ApiListing(Files.write(folder.resolve("api.txt"), List.of(TYPE, SIZE)));
  }

  @Test
  void notEvenAnUpdateAcceptsABreak() throws IOException {
    ApiListing listing = listing();
    Map.of(
            List.of(TYPE), "removed",
            List.of(TYPE, "Op: abstract long size()"), "changed",
            List.of(TYPE, SIZE, "Op: abstract int rank()"), "give it a default",
            List.of(TYPE, SIZE, "Op: default internal.Operand operand()"), "nothing internal")
        .forEach(
            (actual, cause) ->
                assertThatThrownBy(() -> listing.check(actual, true))
                    .isInstanceOf(AssertionError.class)
                    .hasMessageContaining(cause));
    assertThat(Files.readAllLines(listing.file())).containsExactly(TYPE, SIZE);
  }

  @Test
  void anAdditionFailsUntilItIsListed() throws IOException {
    ApiListing listing = listing();
    List<String> grown = List.of(TYPE, SIZE, "Op: default int rank()");
    assertThatThrownBy(() -> listing.check(grown, false)).hasMessageContaining(ApiListing.UPDATE);
    listing.check(grown, true);
    assertThat(Files.readAllLines(listing.file())).isEqualTo(grown);
  }
}
