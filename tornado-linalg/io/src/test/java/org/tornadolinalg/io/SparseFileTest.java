package org.tornadolinalg.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.DType;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.HostSparse;

class SparseFileTest extends FileFixture {
  private static final String BANNER = "%%MatrixMarket matrix coordinate real general\n";

  private void assertRefusedAsSparse(String text, String cause) {
    assertThatThrownBy(() -> ArrayFiles.readSparse(file("a.mtx", text)))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void whatIsWrittenComesBackBitForBit() {
    int count = 40_000;
    Random random = new Random(1);
    int[] rows = random.ints(count, 0, 1_000_000).toArray();
    int[] cols = random.ints(count, 0, 2_000_000).toArray();
    for (DType type : List.of(DType.F64, DType.C64)) {
      HostArray values = HostArray.zeros(type, count);
      for (int n = 0; n < count; n++) {
        Elements.set(values, n, Math.exp(15 * random.nextGaussian()), random.nextGaussian());
      }
      HostSparse written = HostSparse.of(1_000_000, 2_000_000, rows, cols, values);
      ArrayFiles.write(folder.resolve("a.mtx"), written);
      HostSparse read = ArrayFiles.readSparse(folder.resolve("a.mtx"));
      assertThat(read).hasToString(written.toString());
      assertThat(read.rowStarts()).isEqualTo(written.rowStarts());
      assertThat(read.columnIndices()).isEqualTo(written.columnIndices());
      assertThat(read.values().data().mismatch(written.values().data())).isEqualTo(-1);
      assertThatThrownBy(() -> ArrayFiles.write(folder.resolve("a.npy"), written))
          .hasMessageContaining("end the name in .mtx");
    }
  }

  @Test
  void repeatsAddUpAndAreNoted() {
    String text =
        "%%MatrixMarket matrix coordinate integer symmetric\n2 2 3\n2 1 5\n2 1 6\n1 1 1\n";
    assertThat(numbers(ArrayFiles.readSparse(file("a.mtx", text), noting)))
        .containsExactly(1, 11, 11, 0);
    assertThat(notes).singleElement().asString().endsWith("same place, 1 time");
  }

  @Test
  void aDenseReadOfAHugeMatrixPointsToTheSparseOne() {
    Path file = file("a.mtx", BANNER + "50000 50000 1\n7 9 1D1\n");
    assertThatThrownBy(() -> ArrayFiles.read(file)).hasMessageContaining("readSparse");
    assertThat(numbers(ArrayFiles.readSparse(file).values())).containsExactly(10);
  }

  @Test
  void brokenFilesAreRefusedWithTheirCause() {
    assertRefusedAsSparse(BANNER + "2 2 2\n1 1 1\n3 1 1\n", "line 4: row 3 is out of range");
    assertRefusedAsSparse(BANNER + "2 2 1\n1 0 1\n", "column 0 is out of range");
    assertRefusedAsSparse(BANNER + "2 2 2\n1 1 1\n2 1", "line 4: expected a row, a column and");
    assertRefusedAsSparse(BANNER + "2 2 1\n1 1 0x1p0\n", "not a real number");
    assertRefusedAsSparse(BANNER + "9 9 999999999999\n1 1 1\n", "ends after 1 of the 999999999999");
    assertRefusedAsSparse(BANNER + "9999999999 9 1\n1 1 1\n", "too large");
    assertRefusedAsSparse("1,2\n", "no Matrix Market coordinate file");
    assertRefusedAsSparse(
        BANNER.replace("real", "integer") + "1 1 1\n1 1 9007199254740993\n", "no double equals");
    assertRefusedAsSparse(
        BANNER.replace("general", "symmetric") + "2 2 2\n2 1 1\n1 2 1\n", "mirror image");
  }
}
