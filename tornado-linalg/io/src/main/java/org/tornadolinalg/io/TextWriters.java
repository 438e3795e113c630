package org.tornadolinalg.io;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.HostSparse;

/**
 * Writes Matrix Market files and delimited text. A float is written as the double that equals it,
 * so that a reader of either precision gets the same value.
 */
final class TextWriters {
  private TextWriters() {}

  static void writeMatrixMarket(HostArray array, OutputStream bytes) throws IOException {
    Writer out = matrixMarket(bytes, "array", array.dtype(), array.shape().length);
    out.write(array.rows() + " " + array.cols() + "\n");
    for (long i = 0; i < array.size(); i++) {
      writeEntry(array, i % array.rows() * array.cols() + i / array.rows(), out);
    }
    out.flush();
  }

  static void writeCoordinates(HostSparse matrix, OutputStream bytes) throws IOException {
    Writer out = matrixMarket(bytes, "coordinate", matrix.dtype(), 2);
    out.write(matrix.rows() + " " + matrix.cols() + " " + matrix.storedEntries() + "\n");
    IntBuffer starts = matrix.rowStarts();
    IntBuffer columns = matrix.columnIndices();
    for (int i = 0; i < matrix.rows(); i++) {
      for (int place = starts.get(i); place < starts.get(i + 1); place++) {
        out.write((i + 1) + " " + (columns.get(place) + 1) + " ");
        writeEntry(matrix.values(), place, out);
      }
    }
    out.flush();
  }

  /** Returns a writer that has written the lines above the size. */
  private static Writer matrixMarket(OutputStream bytes, String format, DType type, int dimensions)
      throws IOException {
    Writer out = writer(bytes);
    String field = type.isComplex() ? "complex" : type.isFloating() ? "real" : "integer";
    out.write("%%MatrixMarket matrix " + format + " " + field + " general\n");
    String name = type.name().toLowerCase(Locale.ROOT);
    out.write("% tornado-linalg type=" + name + " dimensions=" + dimensions + "\n");
    return out;
  }

  private static void writeEntry(HostArray array, long index, Writer out) throws IOException {
    if (array.dtype().isComplex()) {
      Complex z = array.getComplex(index);
      out.write(real(z.real()) + " " + real(z.imag()));
    } else {
      out.write(element(array, index));
    }
    out.write('\n');
  }

  static void writeTable(HostArray array, char delimiter, OutputStream bytes) throws IOException {
    Writer out = writer(bytes);
    if (array.size() == 0) {
      out.write("# empty matrix " + array.rows() + "x" + array.cols() + "\n");
    }
    for (long i = 0; i < array.size(); i++) {
      out.write(element(array, i));
      out.write((i + 1) % array.cols() == 0 ? '\n' : delimiter);
    }
    out.flush();
  }

  private static Writer writer(OutputStream bytes) {
    return new BufferedWriter(new OutputStreamWriter(bytes, StandardCharsets.US_ASCII), 1 << 16);
  }

  /** NumPy reads truth values as numbers, and j as the imaginary unit. */
  private static String element(HostArray array, long index) {
    return array.dtype() == DType.BOOL
        ? Long.toString(array.getLong(index))
        : array.format(index, TextWriters::real).replace('i', 'j');
  }

  private static String real(double value) {
    if (Double.isInfinite(value)) {
      return value > 0 ? "Inf" : "-Inf";
    }
    return Double.toString(value);
  }
}
