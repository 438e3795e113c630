package org.tornadolinalg.jmh;

import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.jmh.Contender.BARE;
import static org.tornadolinalg.jmh.Contender.CALLS;
import static org.tornadolinalg.jmh.Contender.DENSE;
import static org.tornadolinalg.jmh.Contender.EJML;
import static org.tornadolinalg.jmh.Contender.FILL;
import static org.tornadolinalg.jmh.Contender.LOOP;
import static org.tornadolinalg.jmh.Contender.OJALGO;
import static org.tornadolinalg.jmh.Contender.OPENBLAS;
import static org.tornadolinalg.jmh.Group.ARRAYS;
import static org.tornadolinalg.jmh.Group.FACTOR;
import static org.tornadolinalg.jmh.Group.SIZES;
import static org.tornadolinalg.jmh.Group.SMALL;
import static org.tornadolinalg.jmh.Group.TORNADO;
import static org.tornadolinalg.jmh.Input.matrix;
import static org.tornadolinalg.jmh.Input.square;
import static org.tornadolinalg.jmh.Input.vector;
import static org.tornadolinalg.jmh.Operation.CHAIN;
import static org.tornadolinalg.jmh.Operation.CHOLESKY;
import static org.tornadolinalg.jmh.Operation.COPY;
import static org.tornadolinalg.jmh.Operation.EIGH;
import static org.tornadolinalg.jmh.Operation.KRON;
import static org.tornadolinalg.jmh.Operation.MAP;
import static org.tornadolinalg.jmh.Operation.MATMUL;
import static org.tornadolinalg.jmh.Operation.PINV;
import static org.tornadolinalg.jmh.Operation.QR;
import static org.tornadolinalg.jmh.Operation.SOLVE;
import static org.tornadolinalg.jmh.Operation.SUM;
import static org.tornadolinalg.jmh.Operation.TRANSPOSE;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tornadolinalg.jmh.Input.Form;

/** The table of benchmarks and their targets. */
final class Rows {
  private static final int LONG = 10_000_000;
  private static final Input DIAGONAL = square(Form.DIAGONAL, 4096);
  private static final Input OTHER_DIAGONAL = new Input(Form.DIAGONAL, F64, 4096, 1, 2);

  private Rows() {}

  static List<Row> all() {
    return Stream.of(
            pinvs(), products(), factors(), arrays(), small(), tornado(), sizes(), growth())
        .flatMap(List::stream)
        .toList();
  }

  private static List<Row> pinvs() {
    return List.of(
        pinv("512×512", a(512)).target(1.5, OPENBLAS).target(4, EJML),
        pinv("2000×200", matrix(F64, 2000, 200, 1)).target(1.2, OPENBLAS),
        aheadOfJava(pinv("512×512, rank 256", square(Form.HALF_RANK, 512)).target(0.5, OPENBLAS)),
        aheadOfJava(pinv("512×512, F32", matrix(F32, 512, 512, 1)).target(0.5, OPENBLAS)));
  }

  private static List<Row> products() {
    return List.of(
        matmul("1024", a(1024), b(1024)).against(OJALGO),
        matmul("1024, Aᵀ B", a(1024).transpose(), b(1024)).against(OJALGO),
        matmul("1024, A Bᵀ", a(1024), b(1024).transpose()).against(OJALGO),
        matmul("1001", a(1001), b(1001)).against(OJALGO),
        matmul("1024, F32", matrix(F32, 1024, 1024, 1), matrix(F32, 1024, 1024, 2)).against(OJALGO),
        matmul("1024, C128", matrix(C128, 1024, 1024, 1), matrix(C128, 1024, 1024, 2)));
  }

  private static List<Row> factors() {
    return List.of(
        factor("cholesky 2048", CHOLESKY, 0.6, square(Form.POSITIVE_DEFINITE, 2048)),
        factor("solve 1024", SOLVE, 0.6, a(1024), vector(F64, 1024, 2)),
        factor("qr 1024, Q formed", QR, 0.8, a(1024)),
        aheadOfJava(factor("eigh 512, vectors", EIGH, 0.4, square(Form.POSITIVE_DEFINITE, 512))));
  }

  private static List<Row> arrays() {
    Input x = vector(F64, LONG, 1);
    return List.of(
        Row.of(ARRAYS, "kron 64×64, 64×64", KRON, a(64), b(64)).target(0.8, FILL).target(2, EJML),
        Row.of(ARRAYS, "kron 64×64, Aᵀ ⊗ Bᵀ", KRON, a(64).transpose(), b(64).transpose())
            .target(0.8, FILL)
            .target(2, EJML),
        Row.of(ARRAYS, "transposed copy 4096", TRANSPOSE, a(4096)).target(2, EJML),
        Row.of(ARRAYS, "sum 10⁷", SUM, x).against(EJML).target(1.3, OPENBLAS),
        Row.of(ARRAYS, "map of three, 10⁷", MAP, x, vector(F64, LONG, 2), vector(F64, LONG, 3))
            .target(0.8, LOOP),
        Row.of(ARRAYS, "Diagonal copy 4096", COPY, DIAGONAL, OTHER_DIAGONAL).target(500, DENSE),
        Row.of(ARRAYS, "Diagonal cholesky 4096", CHOLESKY, DIAGONAL).target(500, DENSE));
  }

  private static List<Row> small() {
    return List.of(
        Row.of(SMALL, "pinv 8×8", PINV, a(8)).target(0.33, EJML),
        Row.of(SMALL, "matmul 8×8", MATMUL, a(8), b(8)).target(0.33, EJML));
  }

  private static List<Row> tornado() {
    Input x = vector(F32, 256, 1);
    Input y = vector(F32, 256, 2);
    return List.of(
        Row.of(TORNADO, "warm launch", COPY, x, y).target(1 / 1.5, BARE),
        Row.of(TORNADO, "Diagonal copy 4096, tornado", COPY, DIAGONAL, OTHER_DIAGONAL)
            .target(50, DENSE),
        Row.of(TORNADO, "recorded chain of 16", CHAIN, x, y).target(2, CALLS),
        Row.of(TORNADO, "recorded chain of 16, none fused", Operation.CROSSED_CHAIN, x, y)
            .target(2, CALLS),
        Row.of(
                TORNADO,
                "matmul 1024, F32, tornado",
                MATMUL,
                matrix(F32, 1024, 1024, 1),
                matrix(F32, 1024, 1024, 2))
            .target(0.5, Contender.CLBLAST),
        Row.of(TORNADO, "matmul 1024, F64, tornado", MATMUL, a(1024), b(1024))
            .target(0.5, Contender.CLBLAST));
  }

  private static List<Row> sizes() {
    return Stream.of(
            doublings(2048).mapToObj(n -> sized(MATMUL, a(n), b(n))),
            doublings(1024).mapToObj(n -> sized(PINV, a(n))),
            doublings(2048).mapToObj(n -> sized(SOLVE, a(n), vector(F64, n, 2))))
        .flatMap(rows -> rows)
        .toList();
  }

  private static List<Row> growth() {
    List<Row> rows = new ArrayList<>();
    for (int n : Growth.SIZES) {
      Input definite = square(Form.POSITIVE_DEFINITE, n);
      rows.add(grown(MATMUL, a(n), b(n)));
      rows.add(grown(PINV, a(n)));
      rows.add(grown(CHOLESKY, definite));
      rows.add(grown(SOLVE, a(n), vector(F64, n, 2)));
      rows.add(grown(QR, a(n)));
      rows.add(grown(EIGH, definite));
    }
    return rows;
  }

  /** Tells whether the row is so large that a quick run takes it only if its group is named. */
  static boolean isLong(Row row) {
    Problem problem = row.problem();
    return (row.group() == SIZES || row.group() == Group.GROWTH)
        && problem.first().rows() > (problem.operation() == PINV ? 512 : 1024);
  }

  private static IntStream doublings(int largest) {
    return IntStream.iterate(64, n -> n <= largest, n -> 2 * n);
  }

  private static Row sized(Operation operation, Input... inputs) {
    return Row.of(SIZES, name(operation, inputs), operation, inputs)
        .against(EJML, OJALGO, OPENBLAS);
  }

  private static Row grown(Operation operation, Input... inputs) {
    return Row.of(Group.GROWTH, name(operation, inputs), operation, inputs);
  }

  private static String name(Operation operation, Input... inputs) {
    return operation.name().toLowerCase(Locale.ROOT) + " n=" + inputs[0].rows();
  }

  private static Row pinv(String name, Input a) {
    return Row.of(Group.PINV, "pinv " + name, PINV, a).against(EJML, OJALGO);
  }

  private static Row matmul(String name, Input a, Input b) {
    return Row.of(Group.MATMUL, "matmul " + name, MATMUL, a, b).against(EJML).target(0.8, OPENBLAS);
  }

  private static Row factor(String name, Operation operation, double ratio, Input... inputs) {
    return Row.of(FACTOR, name, operation, inputs).against(EJML, OJALGO).target(ratio, OPENBLAS);
  }

  private static Row aheadOfJava(Row row) {
    return row.target(1, EJML).target(1, OJALGO);
  }

  private static Input a(int n) {
    return matrix(F64, n, n, 1);
  }

  private static Input b(int n) {
    return matrix(F64, n, n, 2);
  }
}
