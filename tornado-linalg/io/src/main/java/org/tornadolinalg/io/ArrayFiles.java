package org.tornadolinalg.io;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.InvalidArgumentException;

/**
 * Reads and writes arrays as Matrix Market ({@code .mtx}, {@code .mm}), NumPy ({@code .npy}) and
 * delimited text ({@code .csv}, {@code .tsv}, {@code .txt}). Time is linear in the size of the file
 * and the array, and memory is close to the array's own.
 */
public final class ArrayFiles {
  private ArrayFiles() {}

  /**
   * Reads a file with {@link ReadOptions#DEFAULT}.
   *
   * @throws FileFormatException if the file is broken, ambiguous or too large
   * @throws FileAccessException if it cannot be read
   */
  public static HostArray read(Path file) {
    return read(file, ReadOptions.DEFAULT);
  }

  /**
   * Reads a file into a dense array. A file that starts as Matrix Market or NumPy files do, or has
   * their extension, is read as such; any other is read as delimited text, which gives a matrix: an
   * empty cell is NaN, and a column of text is left out.
   *
   * @throws FileFormatException if the file is broken, ambiguous or too large, or lacks a chosen
   *     column
   * @throws FileAccessException if it cannot be read
   */
  public static HostArray read(Path file, ReadOptions options) {
    try {
      Source source = Source.open(file, options);
      HostArray array = read(source, extension(file));
      source.deliverNotes();
      return array;
    } catch (IOException e) {
      throw new FileAccessException("read", file, e);
    } catch (UncheckedIOException e) {
      throw new FileAccessException("read", file, Objects.requireNonNull(e.getCause()));
    } catch (OutOfMemoryError e) {
      // All that the read allocated is garbage by now, so the caller can go on.
      throw new FileFormatException(file, 0, "there is not enough memory to read it; raise -Xmx");
    }
  }

  private static HostArray read(Source source, String extension) throws IOException {
    if (source.startsWith(NpyHeader.MAGIC) || extension.equals("npy")) {
      return Columns.select(source, NpyReader.read(source));
    }
    if (extension.equals("mtx") || extension.equals("mm") || MatrixMarketHeader.starts(source)) {
      return Columns.select(source, MatrixMarketReader.read(source));
    }
    return TableReader.read(source);
  }

  /**
   * Writes an array in the format of the file's extension, whatever the locale. The file appears
   * whole or not at all: a failure leaves an earlier file of that name as it was.
   *
   * @throws InvalidArgumentException if the extension names no format
   * @throws FileAccessException if the file cannot be written
   */
  public static void write(Path file, HostArray array) {
    Format format = format(file);
    AtomicFile.write(file, out -> format.write(array, out));
  }

  /**
   * Throws what {@link #write} would for this name, so that a long job can fail before it starts.
   *
   * @throws InvalidArgumentException if the extension names no format
   * @throws FileAccessException if the file cannot be written
   */
  public static void checkWritable(Path file) {
    format(file);
    AtomicFile.target(file);
  }

  private interface Format {
    void write(HostArray array, OutputStream out) throws IOException;
  }

  private static Format format(Path file) {
    return switch (extension(file)) {
      case "npy" -> NpyWriter::write;
      case "mtx", "mm" -> TextWriters::writeMatrixMarket;
      case "csv" -> (array, out) -> TextWriters.writeTable(array, ',', out);
      case "tsv" -> (array, out) -> TextWriters.writeTable(array, '\t', out);
      case "txt" -> (array, out) -> TextWriters.writeTable(array, ' ', out);
      default ->
          throw new InvalidArgumentException(
              "cannot write " + file + ": end the name in .mtx, .npy, .csv, .tsv or .txt");
    };
  }

  private static String extension(Path file) {
    String name = String.valueOf(file.getFileName());
    int point = name.lastIndexOf('.');
    return point < 0 ? "" : name.substring(point + 1).toLowerCase(Locale.ROOT);
  }
}
