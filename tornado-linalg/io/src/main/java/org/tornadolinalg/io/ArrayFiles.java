package org.tornadolinalg.io;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.HostSparse;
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
    return reading(file, options, source -> read(source, extension(file)));
  }

  /** Reads a file as {@link #readSparse(Path, ReadOptions)} does, with the default options. */
  public static HostSparse readSparse(Path file) {
    return readSparse(file, ReadOptions.DEFAULT);
  }

  /**
   * Reads a Matrix Market coordinate file, in memory that grows with its entries and rows alone.
   * Both halves of a symmetric matrix are stored, and integers become {@code F64}.
   *
   * @throws FileFormatException if the file is broken, too large or of another kind
   * @throws FileAccessException if it cannot be read
   */
  public static HostSparse readSparse(Path file, ReadOptions options) {
    return reading(
        file,
        options,
        source -> {
          if (!CoordinateReader.canRead(source)) {
            throw source.error(
                0, "this is no Matrix Market coordinate file; use read, and then toSparse()");
          }
          return CoordinateReader.read(source);
        });
  }

  /**
   * Returns whether a file starts as one that {@link #readSparse} reads.
   *
   * @throws FileFormatException if it is empty, or of no format that can be read
   * @throws FileAccessException if it cannot be read
   */
  public static boolean hasCoordinates(Path file, ReadOptions options) {
    return reading(file, options, CoordinateReader::canRead);
  }

  private interface Reader<T> {
    T read(Source source) throws IOException;
  }

  private static <T> T reading(Path file, ReadOptions options, Reader<T> reader) {
    try {
      Source source = Source.open(file, options);
      T array = reader.read(source);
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
    if (array.shape().length == 3 && !extension(file).equals("npy")) {
      throw new InvalidArgumentException(
          "cannot write a batch to " + file + ": only .npy holds three dimensions");
    }
    AtomicFile.write(file, out -> format.write(array, out));
  }

  /**
   * Writes a sparse matrix as Matrix Market coordinates, whole or not at all.
   *
   * @throws InvalidArgumentException unless the name ends in {@code .mtx} or {@code .mm}
   * @throws FileAccessException if the file cannot be written
   */
  public static void write(Path file, HostSparse matrix) {
    if (!takesCoordinates(file)) {
      throw new InvalidArgumentException(
          "cannot write " + file + ": for a sparse matrix, end the name in .mtx");
    }
    AtomicFile.write(file, out -> TextWriters.writeCoordinates(matrix, out));
  }

  /** Returns whether a sparse matrix can be written under this name. */
  public static boolean takesCoordinates(Path file) {
    return extension(file).equals("mtx") || extension(file).equals("mm");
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
