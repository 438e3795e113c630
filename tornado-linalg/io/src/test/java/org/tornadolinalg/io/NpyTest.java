package org.tornadolinalg.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tornadolinalg.DType;
import org.tornadolinalg.HostArray;

class NpyTest extends FileFixture {
  static byte[] bytes(int version, String descr, boolean fortran, String shape, byte[] data) {
    String order = fortran ? "True" : "False";
    String header =
        "{'descr': " + descr + ", 'fortran_order': " + order + ", 'shape': " + shape + ", }\n";
    ByteBuffer out = ByteBuffer.allocate(12 + header.length() + data.length);
    out.order(ByteOrder.LITTLE_ENDIAN).put("\u0093NUMPY".getBytes(StandardCharsets.ISO_8859_1));
    out.put((byte) version).put((byte) 0).putShort((short) header.length());
    if (version > 1) {
      out.putShort((short) 0);
    }
    out.put(header.getBytes(StandardCharsets.US_ASCII)).put(data);
    return Arrays.copyOf(out.array(), out.position());
  }

  private Path npy(String descr, String shape, String hex) {
    return file("a.npy", bytes(1, descr, false, shape, HexFormat.of().parseHex(hex)));
  }

  @ParameterizedTest
  @CsvSource({
    "|b1, 07, BOOL, 1, 0",
    "|i1, fe, I32, -2, 0",
    "|u1, fe, I32, 254, 0",
    "<i2, feff, I32, -2, 0",
    ">u2, fffe, I32, 65534, 0",
    ">i4, fffffffe, I32, -2, 0",
    "<u4, feffffff, I64, 4294967294, 0",
    "<i8, feffffffffffffff, I64, -2, 0",
    ">u8, 0000000100000000, I64, 4294967296, 0",
    "<f2, 003e, F32, 1.5, 0",
    ">f4, 3fc00000, F32, 1.5, 0",
    "<f8, 000000000000f83f, F64, 1.5, 0",
    ">c8, 3fc00000c0000000, C64, 1.5, -2",
    ">c16, 3ff8000000000000c000000000000000, C128, 1.5, -2"
  })
  void everyTypeIsDecoded(String descr, String hex, DType type, double real, double imaginary) {
    HostArray array = ArrayFiles.read(npy("'" + descr + "'", "()", hex));
    assertThat(array.dtype()).isEqualTo(type);
    assertThat(array.shape()).isEmpty();
    assertThat(array.getComplex(0).real()).isEqualTo(real);
    assertThat(array.getComplex(0).imag()).isEqualTo(imaginary);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void fortranOrderIsTransposedAcrossChunks(int version) {
    int rows = 257;
    int cols = 65;
    ByteBuffer data = ByteBuffer.allocate(4 * rows * cols);
    for (int j = 0; j < cols; j++) {
      for (int i = 0; i < rows; i++) {
        data.putInt(i * cols + j);
      }
    }
    byte[] bytes = bytes(version, "'>i4'", true, "(257L, 65L)", data.array());
    double[] expected = new double[rows * cols];
    Arrays.setAll(expected, i -> i);
    assertMatrix(ArrayFiles.read(file("a.npy", bytes)), rows, cols, expected);
  }

  @Test
  void theWriterGivesNumPysBytes() throws IOException {
    Path file = folder.resolve("b.npy");
    ArrayFiles.write(file, ArrayFiles.read(npy("'>i4'", "(1,)", "00000041")));
    String header = "{'descr': '<i4', 'fortran_order': False, 'shape': (1,), }";
    assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
        .isEqualTo("\u0093NUMPY\1\0v\0" + header + " ".repeat(117 - header.length()) + "\nA\0\0\0");
  }

  @Test
  void faultsAreRefusedWithTheirCause() {
    assertRefused(npy("'|O'", "(1,)", "80"), noting, 0, "pickled");
    assertRefused(npy("[('a', '<f8')]", "(1,)", ""), noting, 0, "named fields");
    assertRefused(npy("'<U3'", "(1,)", ""), noting, 0, "'U3'");
    assertRefused(npy("'<f8'", "(1, 1, 1, 1)", ""), noting, 0, "three dimensions");
    assertRefused(npy("'<f8'", "(-1,)", ""), noting, 0, "shape");
    assertRefused(npy("'<f8'", "(1000, 1000)", "00"), noting, 0, "cut short");
    assertRefused(npy("'<f8'", "(4294967296, 4294967296)", ""), noting, 0, "too large");
    assertRefused(npy("'<u8'", "()", "ff".repeat(8)), noting, 0, "18446744073709551615");
    assertRefused(file("a.npy", bytes(4, "'<f8'", false, "()", new byte[8])), noting, 0, "version");
    assertRefused(file("a.npy", "1,2\n"), noting, 0, "signature");
  }

  @Test
  void bytesAfterTheArrayAreNoted() {
    assertMatrix(ArrayFiles.read(npy("'|u1'", "(1, 1)", "050607"), noting), 1, 1, 5);
    assertThat(notes).singleElement().asString().contains("2 bytes");
  }
}
