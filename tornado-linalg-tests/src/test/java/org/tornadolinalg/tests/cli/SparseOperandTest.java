package org.tornadolinalg.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("once")
class SparseOperandTest {
  @TempDir private Path folder;

  @Test
  void theCommandKeepsALargeFileSparse() throws IOException {
    String banner = "%%MatrixMarket matrix coordinate real general\n";
    String large =
        "" + Files.writeString(folder.resolve("a.mtx"), banner + "99999 99999 1\n7 9 3\n");
    String small = "" + Files.writeString(folder.resolve("b.mtx"), banner + "2 2 1\n1 2 3\n");
    assertThat(written("matmul %s transpose:%s", large, large))
        .contains("coordinate")
        .endsWith("99999 99999 1\n7 7 9.0\n");
    assertThat(written("negate sparse:%s", small)).endsWith("2 2 1\n1 2 -3.0\n");
    assertThat(written("negate sparse:symmetric:%s", small)).endsWith("1 2 -3.0\n2 1 -3.0\n");
    assertThat(written("negate %s", small)).contains("matrix array");
  }

  private String written(String job, Object... files) throws IOException {
    Path output = folder.resolve("out.mtx");
    List<Object> values = new ArrayList<>(List.of(files));
    values.add(output);
    Outcome.of("run " + job + " -o %s", values.toArray()).succeeded();
    return Files.readString(output);
  }
}
