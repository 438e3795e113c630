package org.tornadolinalg.io;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tornadolinalg.DType;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.InvalidArgumentException;

class WriteTest extends FileFixture {
  private static final int[][] SHAPES = {
    {}, {0}, {1}, {257}, {0, 0}, {0, 3}, {3, 0}, {1, 1}, {1, 257}, {2, 2}, {1025, 9}
  };
  private static final double[] AWKWARD = {
    -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, 0.1
  };

  private static HostArray randomBits(DType type, int[] shape, Random random) {
    HostArray array = HostArray.zeros(type, shape);
    for (long i = 0; i < array.data().byteSize(); i++) {
      array.data().set(JAVA_BYTE, i, (byte) random.nextInt(type == DType.BOOL ? 2 : 256));
    }
    for (long i = 0; type.isFloating() && i < array.size(); i += 3) {
      Elements.set(
          array,
          i,
          AWKWARD[random.nextInt(AWKWARD.length)],
          AWKWARD[random.nextInt(AWKWARD.length)]);
    }
    return array;
  }

  private HostArray roundTrip(String name, HostArray array, ReadOptions options) {
    ArrayFiles.write(folder.resolve(name), array);
    return ArrayFiles.read(folder.resolve(name), options);
  }

  /** Text has one NaN, so floating values are compared as Double.equals does. */
  private static void assertSameElements(HostArray actual, HostArray expected) {
    assertThat(actual.dtype()).isEqualTo(expected.dtype());
    assertThat(numbers(actual)).isEqualTo(numbers(expected));
    if (!expected.dtype().isFloating()) {
      assertThat(actual.data().mismatch(expected.data())).isEqualTo(-1);
    }
  }

  @ParameterizedTest
  @EnumSource(DType.class)
  void aRoundTripKeepsEveryBit(DType type) {
    Random random = new Random(type.name().hashCode());
    for (int[] shape : SHAPES) {
      HostArray array = randomBits(type, shape, random);
      HostArray npy = roundTrip("a.npy", array, noting);
      assertSameElements(npy, array);
      assertThat(npy.shape()).isEqualTo(shape);
      assertThat(npy.data().mismatch(array.data())).isEqualTo(-1);

      HostArray mtx = roundTrip("a.mtx", array, noting);
      assertSameElements(mtx, array);
      assertThat(mtx.shape()).isEqualTo(shape);

      for (String name : new String[] {"a.csv", "a.tsv", "a.txt"}) {
        assertSameElements(roundTrip(name, array, noting.withTextType(type)), array);
        assertMatrix(
            ArrayFiles.read(folder.resolve(name)), array.rows(), array.cols(), numbers(array));
      }
    }
  }

  /** Small numbers, unlike random bits, can look like a header, a year or a group of thousands. */
  @ParameterizedTest
  @EnumSource(DType.class)
  void whatWeWriteIsNeverAmbiguous(DType type) {
    double[] values = {0, 1, 2, 3, -1, 10, 100, 250, 500, 2019, 2020, 0.5, 1.234, 100.125, 1e10};
    Random random = new Random(type.name().hashCode());
    for (int run = 0; run < 150; run++) {
      HostArray array = HostArray.zeros(type, 1 + random.nextInt(3), 1 + random.nextInt(4));
      int choices = type == DType.BOOL ? 2 : type.isFloating() ? values.length : 11;
      for (int i = 0; i < array.size(); i++) {
        double value = values[run % 2 == 0 ? random.nextInt(choices) : (run / 2 + i) % choices];
        if (type.isFloating()) {
          Elements.set(array, i, value, -value);
        } else {
          Elements.setInteger(array, i, (long) value);
        }
      }
      String name = List.of("a.csv", "a.tsv", "a.txt").get(run % 3);
      assertMatrix(roundTrip(name, array, noting), array.rows(), array.cols(), numbers(array));
    }
    assertThat(notes).isEmpty();
  }

  /** Users keep such files, so the text is fixed here, whatever the writers become. */
  @Test
  void savedFilesKeepTheirMeaning() {
    double inf = Double.POSITIVE_INFINITY;
    assertMatrix(saved("a.csv", "NaN,Inf\n-Inf,4.9E-324\n"), 2, 2, Double.NaN, inf, -inf, 4.9e-324);
    assertMatrix(saved("a.tsv", "2019\t2020\n1\t500\n"), 2, 2, 2019, 2020, 1, 500);
    assertMatrix(saved("a.txt", "NaN+Infj -0.0-1.0E10j\n"), 1, 2, Double.NaN, inf, -0.0, -1e10);
    assertMatrix(saved("a.txt", "# empty matrix 3x0\n"), 3, 0);
    assertThat(saved("a.csv", "1,-9223372036854775807\n").getLong(1)).isEqualTo(-Long.MAX_VALUE);
    String banner = "%%MatrixMarket matrix array integer general\n";
    HostArray vector =
        saved("a.mtx", banner + "% tornado-linalg type=bool dimensions=1\n2 1\n0\n1\n");
    assertThat(vector.dtype()).isEqualTo(DType.BOOL);
    assertThat(vector.shape()).containsExactly(2);
    assertThat(numbers(vector)).containsExactly(0, 1);
  }

  private HostArray saved(String name, String text) {
    return ArrayFiles.read(file(name, text));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.csv", "a.mtx", "a.npy"})
  void anInterruptedThreadWritesAndStaysInterrupted(String name) {
    HostArray array = randomBits(DType.F64, new int[] {257, 40}, new Random(1));
    HostArray back;
    Thread.currentThread().interrupt();
    try {
      back = roundTrip(name, array, noting);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
    assertSameElements(back, array);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  @EnabledIfSystemProperty(named = "user.name", matches = "root")
  void rootLeavesAReplacedFileToItsOwner() throws IOException {
    Path file = file("a.csv", "old");
    Files.setAttribute(file, "unix:uid", 4321);
    Files.setAttribute(file, "unix:gid", 8765);
    ArrayFiles.write(file, HostArray.zeros(DType.I32));
    assertThat(file).hasContent("0");
    assertThat(Files.readAttributes(file, "unix:uid,gid"))
        .containsEntry("uid", 4321)
        .containsEntry("gid", 8765);
  }

  @Test
  void outputDoesNotDependOnTheLocale() throws IOException {
    HostArray array = ArrayFiles.read(file("in.csv", "1234.5,-2\n"));
    HostArray integers = HostArray.zeros(DType.I32, 1, 1);
    Locale before = Locale.getDefault();
    try {
      for (String tag : new String[] {"de-DE", "tr-TR", "ar-EG"}) {
        Locale.setDefault(Locale.forLanguageTag(tag));
        ArrayFiles.write(folder.resolve("a.csv"), array);
        ArrayFiles.write(folder.resolve("a.mtx"), integers);
        assertThat(Files.readString(folder.resolve("a.csv"))).isEqualTo("1234.5,-2.0\n");
        assertThat(Files.readString(folder.resolve("a.mtx")))
            .endsWith("integer general\n% tornado-linalg type=i32 dimensions=2\n1 1\n0\n");
      }
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void aFailedWriteLeavesTheOldFileAndNothingElse() {
    Path file = file("a.csv", "old");
    AtomicFile.Content failing =
        out -> {
          out.write(new byte[100_000]);
          throw new IOException("No space left on device");
        };
    assertThatThrownBy(() -> AtomicFile.write(file, failing))
        .isInstanceOf(FileAccessException.class)
        .hasMessageContainingAll("a.csv", "No space left");
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("a.csv");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aReplacedFileKeepsItsLinksAndPermissions() throws IOException {
    Path file = file("a.csv", "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    Path link = Files.createSymbolicLink(folder.resolve("link.csv"), Path.of("a.csv"));
    ArrayFiles.write(link, HostArray.zeros(DType.I32));
    assertThat(link).isSymbolicLink();
    assertThat(file).hasContent("0");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @Test
  void badNamesAreRefusedWithTheCause() {
    assertThatThrownBy(() -> ArrayFiles.checkWritable(folder.resolve("a.xlsx")))
        .isInstanceOf(InvalidArgumentException.class)
        .hasMessageContaining(".npy");
    assertThatThrownBy(() -> ArrayFiles.checkWritable(folder.resolve("none/a.csv")))
        .isInstanceOf(FileAccessException.class)
        .hasMessageContaining("no folder");
    assertThatThrownBy(() -> ArrayFiles.read(folder.resolve("none.csv")))
        .isInstanceOf(FileAccessException.class)
        .hasMessageContaining("no such file");
    assertThatThrownBy(() -> ArrayFiles.read(folder)).hasMessageContaining("it is a folder");
  }
}
