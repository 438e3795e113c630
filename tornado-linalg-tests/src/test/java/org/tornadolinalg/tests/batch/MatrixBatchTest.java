package org.tornadolinalg.tests.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.copy;
import static org.tornadolinalg.Linalg.inv;
import static org.tornadolinalg.Linalg.map;
import static org.tornadolinalg.Linalg.matmul;
import static org.tornadolinalg.Linalg.multiply;
import static org.tornadolinalg.Linalg.sum;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tornadolinalg.ClosedException;
import org.tornadolinalg.Expr;
import org.tornadolinalg.IndexException;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.MatrixBatch;
import org.tornadolinalg.Range;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.io.ArrayFiles;
import org.tornadolinalg.tests.support.OnDevice;

class MatrixBatchTest extends OnDevice {
  /** Entry (n, i, j) is 6n + 3i + j. */
  private static MatrixBatch counting() {
    return DEVICE.batch(4, 2, 3, IntStream.range(0, 24).asDoubleStream().toArray());
  }

  @Test
  void viewsShareTheBatchsMemory() {
    MatrixBatch a = counting();
    assertThat(a.matrix(2).toFlatDoubleArray()).containsExactly(12, 13, 14, 15, 16, 17);
    assertThat(a.transpose().matrix(1).toFlatDoubleArray()).containsExactly(6, 9, 7, 10, 8, 11);
    MatrixBatch part = a.slice(Range.of(3, -1, -2), Range.of(1, 2), Range.of(0, 3, 2));
    assertThat(part.toDoubleArray()).isDeepEqualTo(new double[][][] {{{21, 23}}, {{9, 11}}});
    assertThat(a.column(1).toFlatDoubleArray()).containsExactly(1, 4, 7, 10, 13, 16, 19, 22);
    copy(DEVICE.zeroMatrix(F64, 2, 3), a.matrix(1));
    assertThat(part.toFlatDoubleArray()).containsExactly(21, 23, 0, 0);
    assertThat(part.preview()).contains("MatrixBatch F64 2×1×2", "matrix 1");
    a.close();
    assertThatThrownBy(() -> inv(part)).isInstanceOf(ClosedException.class);
  }

  @Test
  void arithmeticBroadcasts() {
    MatrixBatch a = counting().slice(Range.of(0, 4, 2));
    assertThat(a.plus(DEVICE.vector(new double[] {0, 10, 20})).toFlatDoubleArray())
        .containsExactly(0, 11, 22, 3, 14, 25, 12, 23, 34, 15, 26, 37);
    assertThat(multiply(a, DEVICE.batch(2, 1, 1, new double[] {2, 0})).toFlatDoubleArray())
        .containsExactly(0, 2, 4, 6, 8, 10, 0, 0, 0, 0, 0, 0);
    MatrixBatch firsts = a.slice(Range.all(), Range.all(), Range.of(0, 1));
    assertThat(map(Expr::minus, a, firsts).toFlatDoubleArray())
        .containsExactly(0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2);
  }

  @Test
  void whatDoesNotFitIsRefused() {
    MatrixBatch a = counting();
    assertThatThrownBy(() -> a.plus(a.slice(Range.of(0, 3))))
        .isInstanceOf(ShapeException.class)
        .hasMessageContaining("4 and 3");
    assertThatThrownBy(() -> matmul(a, a)).isInstanceOf(ShapeException.class);
    assertThatThrownBy(() -> inv(a)).isInstanceOf(ShapeException.class);
    assertThatThrownBy(() -> a.matrix(4)).isInstanceOf(IndexException.class);
    assertThatThrownBy(() -> sum(a))
        .isInstanceOf(InvalidArgumentException.class)
        .hasMessageContaining("matrix(i)");
    assertThatThrownBy(() -> copy(a, a)).isInstanceOf(InvalidArgumentException.class);
    assertThatThrownBy(() -> DEVICE.batch(new double[][][] {{{1, 2}}, {{3}}}))
        .isInstanceOf(ShapeException.class)
        .hasMessageContaining("matrix 1");
  }

  @Test
  void onlyNpyFilesHoldABatch(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("a.npy");
    ArrayFiles.write(file, counting().toHost());
    assertThat(DEVICE.batch(ArrayFiles.read(file)).toDoubleArray())
        .isDeepEqualTo(counting().toDoubleArray());
    String text = Files.readString(file, StandardCharsets.ISO_8859_1);
    assertThat(text).contains("'shape': (4, 2, 3)");
    Files.writeString(file, text.replace("False", "True "), StandardCharsets.ISO_8859_1);
    assertThat(DEVICE.batch(ArrayFiles.read(file)).matrix(1).toFlatDoubleArray())
        .containsExactly(1, 9, 17, 5, 13, 21);
    Path table = folder.resolve("a.csv");
    assertThatThrownBy(() -> ArrayFiles.write(table, counting().toHost()))
        .hasMessageContaining(".npy");
    assertThat(table).doesNotExist();
  }
}
