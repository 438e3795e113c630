package org.tornadolinalg.tests.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.cholesky;
import static org.tornadolinalg.Linalg.lstsq;
import static org.tornadolinalg.Linalg.lu;
import static org.tornadolinalg.Linalg.qr;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tornadolinalg.Complex;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.LeastSquares;
import org.tornadolinalg.Trace;
import org.tornadolinalg.io.ArrayFiles;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;

class PublicDataTest extends OnDevice {
  private static final int FIRST_CERTIFIED_LINE = 30;
  private static final int FIRST_DATA_LINE = 60;

  @ParameterizedTest
  @ValueSource(strings = {"ash219.mtx", "west0067.mtx", "494_bus.mtx"})
  void luAndQrReconstruct(String name) {
    Dense a = DEVICE.matrix(ArrayFiles.read(sharedData(name)));
    LuTest.assertFactors(name, Host.of(a), lu(a));
    QrTest.assertFactors(name, Host.of(a), qr(a));
  }

  @Test
  @Tag("long")
  void luAndQrReconstructALargeComplexMatrix() {
    luAndQrReconstruct("young1c.mtx");
  }

  @Test
  void choleskyReconstructs() {
    Dense a = DEVICE.matrix(ArrayFiles.read(sharedData("494_bus.mtx")));
    Host lower = Host.of(cholesky(a).lower());
    Matrices.assertReproduces("494_bus", Host.of(a), lower.times(lower.adjoint()), F64);
  }

  @ParameterizedTest
  @CsvSource({"Norris.dat, 12.5", "Longley.dat, 10.9", "Wampler1.dat, 9.2", "Filip.dat, 8.1"})
  void lstsqIsWithinADigitOfLapack(String name, double digitsOfLapack) throws IOException {
    List<String> lines = Files.readAllLines(sharedData(name));
    double[] certified =
        lines.subList(FIRST_CERTIFIED_LINE, FIRST_DATA_LINE).stream()
            .filter(line -> line.strip().matches("B\\d+\\s.*"))
            .mapToDouble(line -> numbers(line.strip().replaceFirst("B\\d+", ""))[0])
            .toArray();
    List<double[]> rows =
        lines.subList(FIRST_DATA_LINE, lines.size()).stream()
            .filter(line -> !line.isBlank())
            .map(PublicDataTest::numbers)
            .toList();
    Host design =
        Host.of(rows.size(), certified.length, (i, j) -> Complex.of(regressor(rows.get(i), j), 0));
    DeviceVector y = DEVICE.vector(rows.stream().mapToDouble(row -> row[0]).toArray());
    LeastSquares<?> fit = lstsq(design.upload(DEVICE, F64), y);
    assertThat(fit.rank()).isEqualTo(certified.length);
    double[] found = fit.solution().toFlatDoubleArray();
    double worst = 0;
    for (int j = 0; j < certified.length; j++) {
      worst = Math.max(worst, Math.abs((found[j] - certified[j]) / certified[j]));
    }
    assertThat(-Math.log10(worst)).isGreaterThanOrEqualTo(digitsOfLapack - 1);
  }

  /** One predictor makes a polynomial, and several a linear model. */
  private static double regressor(double[] row, int j) {
    if (row.length == 2) {
      return Math.pow(row[1], j);
    }
    return j == 0 ? 1 : row[j];
  }

  private static double[] numbers(String line) {
    return Arrays.stream(line.strip().split("\\s+")).mapToDouble(Double::parseDouble).toArray();
  }

  @Test
  void lstsqReproducesTheHealthInsuranceRegression() {
    Host table = Host.of(ArrayFiles.read(sharedData("randhie.csv")));
    Dense design =
        Host.of(table.rows(), 10, (i, j) -> j == 0 ? Host.ONE : table.get(i, j))
            .upload(DEVICE, F64);
    DeviceVector y = Host.of(table.rows(), 1, table::get).uploadVector(DEVICE, F64);
    List<LeastSquares<?>> fits = new ArrayList<>();
    Trace trace = DEVICE.trace(() -> fits.add(lstsq(design, y)));
    double[] published = {
      1.7379409813,
      -0.1695025925,
      -0.7533312815,
      0.1065928485,
      -0.1001297940,
      1.0658471165,
      0.1216703929,
      -0.0486791107,
      0.2201224504,
      1.4409571688
    };
    LeastSquares<?> fit = fits.getFirst();
    assertThat(fit.solution().toFlatDoubleArray()).containsExactly(published, within(1e-10));
    assertThat(fit.residualNorm().doubleValue()).isCloseTo(617.6322319176, within(1e-9));
    assertThat(trace.peakBytes()).isLessThan(8 * design.size() * Double.BYTES);
  }
}
