package org.tornadolinalg.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.DType;

/** Damaged files are read, or refused with one line. -Dfuzz.runs and -Dfuzz.seed go further. */
class FuzzTest extends FileFixture {
  private static final int RUNS = Integer.getInteger("fuzz.runs", 2000);
  private static final String[] PIECES =
      ("\n~\r~,~;~\t~ ~\"~\"\"~'~#~%~-~+~.~e~D~j~im~(~)~0~1~2~-1~99999~2147483647~4294967296~1e999~"
              + "1e-99999999999~9223372036854775808~nan~NA~inf~true~x~\0~\u00ff\u00fe~sep=;~"
              + "symmetric~pattern~True~f2~u8~# empty matrix 0x")
          .split("~");

  @Test
  void delimitedText() {
    fuzz(
        "f.csv",
        Stream.concat(TableTest.spellings(), Stream.of("1+2j,3\n", "x\n1\n2\n"))
            .map(s -> s.getBytes(UTF_8))
            .toList());
  }

  @Test
  void matrixMarket() {
    fuzz(
        "f.mtx",
        Stream.of(
                "array real general\n2 2\n1\n2.5\n3e1\n4\n",
                "array integer skew-symmetric\n% tornado-linalg type=i32 dimensions=1\n3 3\n1\n2\n3\n",
                "coordinate complex hermitian\n3 3 2\n1 1 1 0\n3 1 2 -1\n",
                "coordinate integer symmetric\n3 3 3\n2 1 5\n2 1 6\n3 3 1\n",
                "coordinate pattern general\n2 3 2\n1 3\n2 1\n")
            .map(text -> ("%%MatrixMarket matrix " + text).getBytes(UTF_8))
            .toList());
  }

  @Test
  void sparseAndDenseReadersAgree() {
    Random random = new Random(Long.getLong("fuzz.seed", 1));
    List<String> seeds =
        List.of(
            "complex hermitian\n3 3 2\n1 1 1 0\n3 1 2 -1\n",
            "integer skew-symmetric\r\n3 3 3\r\n2 1 5\r\n2 1 -6\r\n1 3 1\r\n",
            "real general\n% tornado-linalg type=f32 dimensions=2\n2 3 2\n1 3 .5\n2 1 -1e-2",
            "pattern symmetric\n3 3 2\n1 3\n2 1\n");
    int read = 0;
    for (int run = 0; run < RUNS; run++) {
      StringBuilder text = new StringBuilder(seeds.get(run % seeds.size()));
      mutate(text, random);
      Path file = file("f.mtx", ("%%MatrixMarket matrix coordinate " + text).getBytes(ISO_8859_1));
      ReadOptions options = ReadOptions.DEFAULT.withMaxBytes(1 << 20);
      Throwable refusal = catchThrowable(() -> ArrayFiles.read(file, options));
      if (refusal == null) {
        assertThat(numbers(ArrayFiles.readSparse(file, options)))
            .as(text.toString())
            .containsExactly(numbers(ArrayFiles.read(file)), within(0.0));
        read++;
      } else if (!((FileFormatException) refusal).suggestsSparse()) {
        assertThatThrownBy(() -> ArrayFiles.readSparse(file, options), "%s", text)
            .isInstanceOf(FileFormatException.class);
      }
    }
    assertThat(read).as("damaged files that are still valid").isBetween(1, RUNS - 1);
  }

  @Test
  void npy() {
    fuzz(
        "f.npy",
        List.of(
            NpyTest.bytes(1, "'<f8'", false, "(2, 3)", new byte[48]),
            NpyTest.bytes(2, "'>c8'", true, "(3, 2)", new byte[48]),
            NpyTest.bytes(3, "'<u8'", false, "(4,)", new byte[32]),
            NpyTest.bytes(1, "'|b1'", true, "()", new byte[1])));
  }

  private void fuzz(String name, List<byte[]> seeds) {
    Random random = new Random(Long.getLong("fuzz.seed", 1));
    int read = 0;
    for (int run = 0; run < RUNS; run++) {
      StringBuilder text =
          new StringBuilder(new String(seeds.get(random.nextInt(seeds.size())), ISO_8859_1));
      for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
        mutate(text, random);
      }
      Path file = file(name, text.toString().getBytes(ISO_8859_1));
      try {
        assertThat(ArrayFiles.read(file, options(random)).data().byteSize()).isLessThan(1 << 21);
        read++;
      } catch (FileFormatException e) {
        assertThat(e.getMessage()).startsWith(file.toString()).doesNotContain("\n", "\r");
      } catch (RuntimeException e) {
        throw new AssertionError("run " + run + " crashed on:\n" + text, e);
      }
    }
    assertThat(read).as("damaged files that are still valid").isBetween(1, RUNS - 1);
  }

  private static void mutate(StringBuilder text, Random random) {
    int at = random.nextInt(text.length() + 1);
    int end = Math.min(text.length(), at + random.nextInt(8));
    String piece = PIECES[random.nextInt(PIECES.length)];
    switch (random.nextInt(6)) {
      case 0 -> text.delete(at, end);
      case 1 -> text.insert(at, piece);
      case 2 -> text.replace(at, at + piece.length(), piece);
      case 3 -> text.replace(at, at + 1, String.valueOf((char) random.nextInt(256)));
      case 4 -> text.insert(random.nextInt(text.length() + 1), text.substring(at, end));
      default -> text.setLength(Math.max(at, random.nextInt(text.length() + 1)));
    }
  }

  private static ReadOptions options(Random random) {
    ReadOptions options = ReadOptions.DEFAULT.withMaxBytes(1 << 20);
    return switch (random.nextInt(12)) {
      case 0 -> options.withHeader(random.nextBoolean());
      case 1 -> options.withColumns(random.nextBoolean() ? "b" : "2");
      case 2 -> options.withTextType(DType.values()[random.nextInt(DType.values().length)]);
      case 3 -> options.withDecimalComma();
      case 4 -> options.withDelimiter(",; \t".charAt(random.nextInt(4)));
      case 5 -> options.withSkipLines(1);
      default -> options;
    };
  }
}
