package org.tornadolinalg.tests.dispatch;

import static org.tornadolinalg.Linalg.addKronInto;
import static org.tornadolinalg.Linalg.all;
import static org.tornadolinalg.Linalg.any;
import static org.tornadolinalg.Linalg.argmax;
import static org.tornadolinalg.Linalg.argmin;
import static org.tornadolinalg.Linalg.argsort;
import static org.tornadolinalg.Linalg.axpy;
import static org.tornadolinalg.Linalg.cholesky;
import static org.tornadolinalg.Linalg.cond;
import static org.tornadolinalg.Linalg.conjugateGradient;
import static org.tornadolinalg.Linalg.convert;
import static org.tornadolinalg.Linalg.copy;
import static org.tornadolinalg.Linalg.count;
import static org.tornadolinalg.Linalg.cumprod;
import static org.tornadolinalg.Linalg.cumsum;
import static org.tornadolinalg.Linalg.det;
import static org.tornadolinalg.Linalg.divide;
import static org.tornadolinalg.Linalg.dot;
import static org.tornadolinalg.Linalg.eigh;
import static org.tornadolinalg.Linalg.eigvalsh;
import static org.tornadolinalg.Linalg.exclusiveScan;
import static org.tornadolinalg.Linalg.expm;
import static org.tornadolinalg.Linalg.gather;
import static org.tornadolinalg.Linalg.hcat;
import static org.tornadolinalg.Linalg.indicesWhere;
import static org.tornadolinalg.Linalg.inv;
import static org.tornadolinalg.Linalg.kron;
import static org.tornadolinalg.Linalg.lanczos;
import static org.tornadolinalg.Linalg.logDet;
import static org.tornadolinalg.Linalg.lstsq;
import static org.tornadolinalg.Linalg.lu;
import static org.tornadolinalg.Linalg.map;
import static org.tornadolinalg.Linalg.mapReduce;
import static org.tornadolinalg.Linalg.matmul;
import static org.tornadolinalg.Linalg.matrixPower;
import static org.tornadolinalg.Linalg.max;
import static org.tornadolinalg.Linalg.mean;
import static org.tornadolinalg.Linalg.min;
import static org.tornadolinalg.Linalg.minus;
import static org.tornadolinalg.Linalg.multiply;
import static org.tornadolinalg.Linalg.negate;
import static org.tornadolinalg.Linalg.norm;
import static org.tornadolinalg.Linalg.nullspace;
import static org.tornadolinalg.Linalg.outer;
import static org.tornadolinalg.Linalg.pinv;
import static org.tornadolinalg.Linalg.plus;
import static org.tornadolinalg.Linalg.prod;
import static org.tornadolinalg.Linalg.qr;
import static org.tornadolinalg.Linalg.rank;
import static org.tornadolinalg.Linalg.reverse;
import static org.tornadolinalg.Linalg.scale;
import static org.tornadolinalg.Linalg.scan;
import static org.tornadolinalg.Linalg.searchSorted;
import static org.tornadolinalg.Linalg.solve;
import static org.tornadolinalg.Linalg.sort;
import static org.tornadolinalg.Linalg.sum;
import static org.tornadolinalg.Linalg.svd;
import static org.tornadolinalg.Linalg.svdvals;
import static org.tornadolinalg.Linalg.trace;
import static org.tornadolinalg.Linalg.tryCholesky;
import static org.tornadolinalg.Linalg.vcat;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.tornadolinalg.Axis;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Expr;
import org.tornadolinalg.Extreme;
import org.tornadolinalg.IterationOptions;
import org.tornadolinalg.LinearOperator;
import org.tornadolinalg.Norm;
import org.tornadolinalg.Tolerance;
import org.tornadolinalg.cli.catalogue.Catalogue;

/** A call on a matrix, named as docs/operations.md writes it. */
record Operation(String call, Function<Operands, Object> function) {
  private static final IterationOptions FINE = IterationOptions.DEFAULT.withTolerance(1e-12);

  private static final List<Operation> WRITTEN =
      List.of(
          new Operation("convert(A, C128)", o -> convert(o.a, DType.C128)),
          new Operation("copy(A, dense)", o -> copy(o.a, o.zeros())),
          new Operation(
              "kron(A, small)", o -> kron(o.a, o.a.device().fullMatrix(DType.I32, 2, 1, 3))),
          new Operation(
              "kron(small, A)", o -> kron(o.a.device().fullMatrix(DType.I32, 1, 2, 3), o.a)),
          new Operation("addKronInto(2, A, dense)", o -> addKronInto(2, List.of(o.a), o.zeros())),
          new Operation("matmul(A, x)", o -> matmul(o.a, o.x)),
          new Operation("matmul(x, A)", o -> matmul(o.y, o.a)),
          new Operation("matmul(A, A)", o -> matmul(o.a, o.a)),
          new Operation("matmul(A, Aᴴ)", o -> matmul(o.a, o.a.adjoint())),
          new Operation("map(f, A)", o -> map(v -> v.times(v).plus(1), o.a)),
          new Operation("outer(column, row)", o -> outer(o.column(), o.row())),
          new Operation("plus(A, A)", o -> plus(o.a, o.a)),
          new Operation("plus(A, x)", o -> plus(o.a, o.x)),
          new Operation("minus(A, A)", o -> minus(o.a, o.a)),
          new Operation("multiply(A, A)", o -> multiply(o.a, o.a)),
          new Operation("divide(A, 2)", o -> divide(o.a, 2)),
          new Operation("divide(A, x)", o -> divide(o.a, o.x)),
          new Operation("scale(2, A)", o -> scale(2, o.a)),
          new Operation("negate(A)", o -> negate(o.a)),
          new Operation("axpy(2, A, A)", o -> axpy(2, o.a, o.a)),
          new Operation("hcat(A, A)", o -> hcat(o.a, o.a)),
          new Operation("vcat(A, A)", o -> vcat(o.a, o.a)),
          new Operation("sum(A)", o -> sum(o.a)),
          new Operation("sum(A, axis)", o -> sum(o.a, o.axis)),
          new Operation("prod(A)", o -> prod(o.a)),
          new Operation("prod(A, axis)", o -> prod(o.a, o.axis)),
          new Operation("mean(A)", o -> mean(o.a)),
          new Operation("mean(A, axis)", o -> mean(o.a, o.axis)),
          new Operation("min(A)", o -> min(o.a)),
          new Operation("min(A, axis)", o -> min(o.a, o.axis)),
          new Operation("max(A)", o -> max(o.a)),
          new Operation("max(A, axis)", o -> max(o.a, o.axis)),
          new Operation("argmin(A)", o -> argmin(o.a)),
          new Operation("argmin(A, axis)", o -> argmin(o.a, o.axis)),
          new Operation("argmax(A)", o -> argmax(o.a)),
          new Operation("argmax(A, axis)", o -> argmax(o.a, o.axis)),
          new Operation("count(A)", o -> count(o.a)),
          new Operation("count(A, axis)", o -> count(o.a, o.axis)),
          new Operation("any(A)", o -> any(o.a)),
          new Operation("any(A, axis)", o -> any(o.a, o.axis)),
          new Operation("all(A)", o -> all(o.a)),
          new Operation("all(A, axis)", o -> all(o.a, o.axis)),
          new Operation("trace(A)", o -> trace(o.a)),
          new Operation("norm(A)", o -> norm(o.a)),
          new Operation("norm(A, ONE)", o -> norm(o.a, Norm.ONE)),
          new Operation("norm(A, INFINITY)", o -> norm(o.a, Norm.INFINITY)),
          new Operation("norm(A, TWO)", o -> norm(o.a, Norm.TWO)),
          new Operation("norm(A, TWO, axis)", o -> norm(o.a, Norm.TWO, o.axis)),
          new Operation("cumsum(A, axis)", o -> cumsum(o.a, o.axis)),
          new Operation("cumprod(A, axis)", o -> cumprod(o.a, o.axis)),
          new Operation(
              "mapReduce(f, A)", o -> mapReduce(v -> v.abs().plus(1), Expr::plus, Expr.of(0), o.a)),
          new Operation("scan(A, axis)", o -> scan(Expr::plus, Expr.of(0), o.a, o.axis)),
          new Operation(
              "exclusiveScan(A, axis)", o -> exclusiveScan(Expr::plus, Expr.of(0), o.a, o.axis)),
          new Operation("dot(row, x)", o -> dot(o.row(), o.x)),
          new Operation("sort(row)", o -> sort(o.row())),
          new Operation("argsort(column)", o -> argsort(o.column())),
          new Operation("searchSorted(x, diagonal)", o -> searchSorted(sort(o.x), o.a.diagonal())),
          new Operation("reverse(column)", o -> reverse(o.column())),
          new Operation(
              "gather(row, indices)",
              o -> gather(o.row(), o.a.device().vector(new int[] {2, 0, 2}))),
          new Operation("indicesWhere(row)", o -> indicesWhere(o.row())),
          new Operation("cholesky(A)", o -> cholesky(o.a)),
          new Operation("tryCholesky(A)", o -> tryCholesky(o.a)),
          new Operation("lu(A)", o -> lu(o.a)),
          new Operation("qr(A)", o -> qr(o.a)),
          new Operation("solve(A, x)", o -> solve(o.a, o.y)),
          new Operation("solve(A, A)", o -> solve(o.a, o.a)),
          new Operation("inv(A)", o -> inv(o.a)),
          new Operation("det(A)", o -> det(o.a)),
          new Operation("logDet(A)", o -> logDet(o.a)),
          new Operation("lstsq(A, x)", o -> lstsq(o.a, o.y)),
          new Operation("matrixPower(A, 3)", o -> matrixPower(o.a, 3)),
          new Operation("matrixPower(A, -2)", o -> matrixPower(o.a, -2)),
          new Operation("expm(A)", o -> expm(o.a)),
          new Operation("pinv(A)", o -> pinv(o.a)),
          new Operation("pinv(A, tolerance)", o -> pinv(o.a, Tolerance.relative(0.31))),
          new Operation("svd(A)", o -> svd(o.a)),
          new Operation("svdvals(A)", o -> svdvals(o.a)),
          new Operation("eigh(A)", o -> eigh(o.a)),
          new Operation("eigvalsh(A)", o -> eigvalsh(o.a)),
          new Operation("rank(A)", o -> rank(o.a)),
          new Operation("cond(A)", o -> cond(o.a)),
          new Operation("nullspace(A)", o -> nullspace(o.a)),
          new Operation(
              "lanczos(A, 2, LARGEST)",
              o -> lanczos(LinearOperator.of(o.a), 2, Extreme.LARGEST, FINE)),
          new Operation(
              "conjugateGradient(A, x)",
              o -> conjugateGradient(LinearOperator.of(o.a), o.y, FINE)));

  /** Those above, and a plain call of each function of the catalogue that is not among them. */
  static final List<Operation> ALL =
      Stream.concat(
              WRITTEN.stream(),
              Catalogue.operations().stream()
                  .filter(
                      entry -> WRITTEN.stream().noneMatch(op -> op.name().equals(entry.function())))
                  .map(entry -> fromCatalogue(entry.function(), entry.name(), entry.operands())))
          .toList();

  private static Operation fromCatalogue(String function, String entry, List<String> operands) {
    List<String> names =
        operands.stream().map(name -> Character.isLowerCase(name.charAt(0)) ? "x" : "A").toList();
    return new Operation(
        function + "(" + String.join(", ", names) + ")",
        o -> Catalogue.find(entry).call(names.stream().map(o::named).toList(), Map.of()).run());
  }

  /** A matrix, a vector as long as its rows, one as long as its columns, and an axis. */
  record Operands(DeviceMatrix a, DeviceVector x, DeviceVector y, Axis axis) {
    static Operands of(DeviceMatrix a, Axis axis) {
      DType dtype = a.dtype().floatingType();
      return new Operands(
          a,
          a.device().randomVector(dtype, a.cols(), 1),
          a.device().randomVector(dtype, a.rows(), 2),
          axis);
    }

    DeviceArray named(String name) {
      return name.equals("A") ? a : y;
    }

    DeviceVector row() {
      return a.row(1);
    }

    DeviceVector column() {
      return a.column(2);
    }

    Dense zeros() {
      return a.device().zeroMatrix(a.dtype(), a.rows(), a.cols());
    }
  }

  /** Returns the name of the method. */
  String name() {
    return call.substring(0, call.indexOf('('));
  }

  @Override
  public String toString() {
    return call;
  }
}
