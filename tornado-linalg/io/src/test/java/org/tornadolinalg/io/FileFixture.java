package org.tornadolinalg.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.HostSparse;

/** A folder for files, and the notes of the reads made in it. */
abstract class FileFixture {
  @TempDir Path folder;
  final List<String> notes = new ArrayList<>();
  final ReadOptions noting = ReadOptions.DEFAULT.withListener(notes::add);

  Path file(String name, byte[] bytes) {
    try {
      return Files.write(folder.resolve(name), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Path file(String name, String text) {
    return file(name, text.getBytes(StandardCharsets.UTF_8));
  }

  /** Returns the stored numbers: two for each complex element. */
  static double[] numbers(HostArray array) {
    int parts = array.dtype().isComplex() ? 2 : 1;
    return LongStream.range(0, array.size() * parts)
        .mapToDouble(
            i ->
                i % parts == 0
                    ? array.getComplex(i / parts).real()
                    : array.getComplex(i / 2).imag())
        .toArray();
  }

  /** Returns the numbers of the dense copy. */
  static double[] numbers(HostSparse matrix) {
    int parts = matrix.dtype().isComplex() ? 2 : 1;
    double[] stored = numbers(matrix.values());
    double[] dense = new double[parts * matrix.rows() * matrix.cols()];
    for (int i = 0; i < matrix.rows(); i++) {
      for (int n = matrix.rowStarts().get(i); n < matrix.rowStarts().get(i + 1); n++) {
        int place = i * matrix.cols() + matrix.columnIndices().get(n);
        System.arraycopy(stored, parts * n, dense, parts * place, parts);
      }
    }
    return dense;
  }

  static void assertMatrix(HostArray array, int rows, int cols, double... expected) {
    assertThat(array.shape()).containsExactly(rows, cols);
    assertThat(numbers(array)).isEqualTo(expected);
  }

  static void assertRefused(Path file, ReadOptions options, long line, String cause) {
    FileFormatException e =
        catchThrowableOfType(FileFormatException.class, () -> ArrayFiles.read(file, options));
    assertThat(e).as("the refusal").isNotNull();
    assertThat(e.getMessage()).startsWith(file.toString()).contains(cause).doesNotContain("\n");
    assertThat(e.line()).as(e.getMessage()).isEqualTo(line);
  }
}
