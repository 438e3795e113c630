package org.tornadolinalg.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tornadolinalg.HostArray;

/** Published files, held to the figures of the SOURCES.md beside them. */
class PublicDataTest extends FileFixture {
  private static Path data(String name) {
    Path file = Path.of(System.getProperty("tornadolinalg.root", "."), "../shared/data", name);
    assumeTrue(Files.exists(file), () -> file + " is absent");
    return file;
  }

  @ParameterizedTest
  @CsvSource({
    "ash219.mtx, 219, 85, 438, 20.9284495365",
    "west0067.mtx, 67, 67, 294, 13.1216689698",
    "494_bus.mtx, 494, 494, 1666, 57513.1596173",
    "young1c.mtx, 841, 841, 4089, 6484.53319916"
  })
  void suiteSparse(String name, int rows, int cols, long nonZeros, double norm) {
    HostArray array = ArrayFiles.read(data(name));
    assertThat(array.shape()).containsExactly(rows, cols);
    assertThat(LongStream.range(0, array.size()).filter(i -> array.getComplex(i).abs() > 0).count())
        .isEqualTo(nonZeros);
    assertThat(Math.sqrt(Arrays.stream(numbers(array)).map(x -> x * x).sum()))
        .isCloseTo(norm, withinPercentage(1e-9));
  }

  @ParameterizedTest
  @CsvSource({
    "randhie.csv, 1, 20190, 10",
    "elnino.csv, 1, 61, 13",
    "Norris.dat, 60, 36, 2",
    "Longley.dat, 60, 16, 7",
    "Wampler1.dat, 60, 21, 2",
    "Filip.dat, 60, 82, 2"
  })
  void tablesAreFoundBelowTheirPreambles(String name, int preamble, int rows, int cols)
      throws IOException {
    double[] expected =
        Files.readAllLines(data(name)).stream()
            .skip(preamble)
            .filter(line -> !line.isBlank())
            .flatMap(line -> Arrays.stream(line.strip().split("[, ]+")))
            .mapToDouble(Double::parseDouble)
            .toArray();
    assertMatrix(ArrayFiles.read(data(name)), rows, cols, expected);
  }
}
