package org.tornadolinalg.jmh;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import org.tornadolinalg.jmh.Times.Turn;

/** Draws time against size on logarithmic axes, as SVG. It needs no display and no fonts. */
final class SizeChart {
  private static final int LEFT = 70;
  private static final int RIGHT = 500;
  private static final int TOP = 40;
  private static final int BOTTOM = 340;
  private static final List<String> COLOURS =
      List.of("#0072b2", "#e69f00", "#009e73", "#555555", "#cc79a7");

  private final StringBuilder svg = new StringBuilder();

  private SizeChart() {}

  static void write(Path folder, String name, List<Times> series, String device)
      throws IOException {
    List<Turn> turns = new ArrayList<>();
    for (Contender contender :
        List.of(Contender.OURS, Contender.EJML, Contender.OJALGO, Contender.OPENBLAS)) {
      turns.add(new Turn(contender, Bench.JVM));
    }
    if (!device.equals(Bench.JVM)) {
      turns.add(new Turn(Contender.OURS, device));
    }
    Files.writeString(folder.resolve(name + ".svg"), new SizeChart().draw(name, series, turns));
  }

  private String draw(String name, List<Times> series, List<Turn> turns) {
    var range =
        series.stream()
            .flatMap(times -> turns.stream().map(turn -> logMillis(times, turn)))
            .mapToDouble(Double::doubleValue)
            .summaryStatistics();
    int low = (int) Math.floor(range.getMin());
    int high = (int) Math.floor(range.getMax()) + 1;
    DoubleUnaryOperator y = log -> BOTTOM - (BOTTOM - TOP) * (log - low) / (high - low);
    // The sizes double, so equal steps make a logarithmic axis.
    double step = (double) (RIGHT - LEFT) / Math.max(1, series.size() - 1);

    svg.append("<svg xmlns='http://www.w3.org/2000/svg' width='640' height='390'")
        .append(" font-family='sans-serif' font-size='13'>\n")
        .append("<rect width='640' height='390' fill='white'/>\n");
    text(LEFT, 22, "start", "black", name + ", F64: milliseconds against size");
    for (int power = low; power <= high; power++) {
      double height = y.applyAsDouble(power);
      line(point(LEFT, height) + point(RIGHT, height), "#dddddd");
      text(LEFT - 8, height + 4, "end", "black", Table.number(Math.pow(10, power)));
    }
    for (int k = 0; k < series.size(); k++) {
      int size = series.get(k).row().problem().first().rows();
      text(LEFT + k * step, BOTTOM + 22, "middle", "black", Integer.toString(size));
    }
    for (int t = 0; t < turns.size(); t++) {
      StringBuilder points = new StringBuilder();
      for (int k = 0; k < series.size(); k++) {
        points.append(
            point(LEFT + k * step, y.applyAsDouble(logMillis(series.get(k), turns.get(t)))));
      }
      line(points.toString(), COLOURS.get(t));
      text(RIGHT + 25, TOP + 10 + 20.0 * t, "start", COLOURS.get(t), turns.get(t).label());
    }
    return svg.append("</svg>\n").toString();
  }

  private static double logMillis(Times times, Turn turn) {
    return Math.log10(times.of(turn.contender(), turn.device()).orElseThrow());
  }

  private static String point(double x, double y) {
    return String.format(Locale.ROOT, "%.1f,%.1f ", x, y);
  }

  private void line(String points, String colour) {
    svg.append(
        "<polyline points='%s' fill='none' stroke='%s' stroke-width='2'/>%n"
            .formatted(points.strip(), colour));
  }

  private void text(double x, double y, String anchor, String colour, String text) {
    svg.append(
        String.format(
            Locale.ROOT,
            "<text x='%.1f' y='%.1f' text-anchor='%s' fill='%s'>%s</text>%n",
            x,
            y,
            anchor,
            colour,
            text));
  }
}
