package org.tornadolinalg.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.tornadolinalg.DType;
import org.tornadolinalg.HostArray;

class MatrixMarketTest extends FileFixture {
  /** Takes the banner's last three words and the lines below, with slashes for line ends. */
  private Path mtx(String text) {
    return file("m.mtx", "%%MatrixMarket matrix " + text.replace('/', '\n') + "\n");
  }

  private HostArray read(String text) {
    return ArrayFiles.read(mtx(text), noting);
  }

  @Test
  void arraysAreStoredByColumn() {
    assertMatrix(read("array real general/2 3/1/2/3/4/5/6"), 2, 3, 1, 3, 5, 2, 4, 6);
    assertMatrix(read("array complex general/1 2/1 2/3 4"), 1, 2, 1, 2, 3, 4);
    assertMatrix(read("array real general/0 3"), 0, 3);
  }

  @Test
  void symmetriesFillTheOtherTriangle() {
    assertMatrix(read("array real symmetric/3 3/1/2/3/4/5/6"), 3, 3, 1, 2, 3, 2, 4, 5, 3, 5, 6);
    assertMatrix(
        read("array integer skew-symmetric/3 3/1/2/3"), 3, 3, 0, -1, -2, 1, 0, -3, 2, 3, 0);
    assertMatrix(read("array complex hermitian/2 2/1 0/2 3/4 0"), 2, 2, 1, 0, 2, -3, 2, 3, 4, 0);
    assertMatrix(read("coordinate complex symmetric/2 2 1/2 1 2 3"), 2, 2, 0, 0, 2, 3, 2, 3, 0, 0);
    assertMatrix(
        read("coordinate complex skew-symmetric/2 2 1/2 1 2 3"), 2, 2, 0, 0, -2, -3, 2, 3, 0, 0);
    assertMatrix(read("coordinate complex hermitian/2 2 1/1 2 2 3"), 2, 2, 0, 0, 2, 3, 2, -3, 0, 0);
    assertMatrix(read("coordinate pattern symmetric/2 2 2/1 1/2 1"), 2, 2, 1, 1, 1, 0);
  }

  @Test
  void repeatedEntriesAddUp() {
    assertMatrix(read("coordinate real symmetric/2 2 3/2 1 1.5/1 1 7/2 1 2"), 2, 2, 7, 3.5, 3.5, 0);
    assertThat(notes).singleElement().asString().contains("added up");
    assertMatrix(read("coordinate integer general/1 1 2/1 1 4/1 1 -1"), 1, 1, 3);
  }

  @Test
  void aPatternIgnoresTheValuesOnItsLines() {
    assertMatrix(read("coordinate pattern general/2 2 3/1 1 7.5/2 1/2 2 0"), 2, 2, 1, 0, 1, 1);
    assertThat(notes).singleElement().asString().contains("line 3", "values on 2 lines");
  }

  @Test
  void integersKeepAllTheirBits() {
    HostArray array = read("array integer general/1 1/9223372036854775807");
    assertThat(array.dtype()).isEqualTo(DType.I64);
    assertThat(array.getLong(0)).isEqualTo(Long.MAX_VALUE);
  }

  @Test
  void untidyFilesGiveTheSameMatrix() {
    String text =
        "\ufeff\r\n%%matrixmarket  MATRIX\tCoordinate Real GENERAL \r\n% note\r\n\r\n 2\t2  2\r\n"
            + "1\t2\t1.5D+01\r\n\r\n%more\r\n  2 1 -.5d0";
    for (var charset : Stream.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE).toList()) {
      assertMatrix(ArrayFiles.read(file("m.MTX", text.getBytes(charset))), 2, 2, 0, 15, -0.5, 0);
      assertMatrix(ArrayFiles.read(file("m.txt", text.getBytes(charset))), 2, 2, 0, 15, -0.5, 0);
    }
  }

  @Test
  void noBreakSpacesAndWordsAfterTheBannerAreTolerated() {
    assertMatrix(read("coordinate\u00a0real general by Ann/1 1\u00a01/1\u00a01 5"), 1, 1, 5);
    assertThat(notes).singleElement().asString().contains("line 1: skipped");
  }

  @Test
  void columnsAreChosenByNumber() {
    Path file = mtx("array real general/2 3/1/2/3/4/5/6");
    assertMatrix(ArrayFiles.read(file, noting.withColumnNumbers(3, 1)), 2, 2, 5, 1, 6, 2);
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        arguments("array real", 1, "five words"),
        arguments("array quaternion general/1 1/1", 1, "'quaternion'"),
        arguments("array pattern general/1 1", 1, "coordinate"),
        arguments("array real general/% only", 2, "ends before"),
        arguments("array real general/2 2 4", 2, "rows and columns"),
        arguments("array real general/-1 2", 2, "rows and columns"),
        arguments("array real symmetric/2 3", 2, "square"),
        arguments("array real general/2 2/1/2/3", 5, "after 3 of the 4"),
        arguments("array real general/9000 9000/1", 3, "after 1 of the 81000000"),
        arguments("array real general/1 1/1/2", 4, "more after"),
        arguments("array real general/2 2/1 2/3 4", 3, "one value"),
        arguments("array complex general/1 1/1", 3, "imaginary"),
        arguments("array real general/1 1/1,5", 3, "comma"),
        arguments("array real general/1 1/one", 3, "'one'"),
        arguments("array integer general/1 1/1.5", 3, "whole number"),
        arguments("coordinate real general/2 2 1/3 1 1", 3, "row 3 is out of range"),
        arguments("coordinate real general/2 2 1/1 0 1", 3, "column 0 is out of range"),
        arguments("coordinate real symmetric/2 2 2/2 1 1/1 2 1", 4, "mirror"),
        arguments("coordinate real skew-symmetric/2 2 1/1 1 1", 3, "must be zero"),
        arguments("coordinate complex hermitian/2 2 1/1 1 1 1", 3, "must be real"),
        arguments("coordinate integer general/1 1 2/1 1 9223372036854775807/1 1 1", 4, "range"),
        arguments("coordinate real general/100000 100000 0", 2, "too large"),
        arguments("coordinate real general/4294967296 4294967296 0", 2, "too large"),
        arguments("coordinate real general/46000 46000 0", 2, "the limit is"));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void faultsAreRefusedWithLineAndCause(String text, int line, String cause) {
    assertRefused(mtx(text), noting.withMaxBytes(1L << 30), line, cause);
  }

  @Test
  void aSizePastTheHeapIsRefused() {
    assertThat(Runtime.getRuntime().maxMemory()).as("the tests' heap").isLessThan(16_000_000_000L);
    assertRefused(mtx("coordinate real general/46000 46000 0"), noting, 2, "-Xmx");
  }

  @Test
  void aMissingBannerIsRefused() {
    assertRefused(file("m.mtx", "2 2 1\n1 1 1\n"), noting, 1, "banner");
  }
}
