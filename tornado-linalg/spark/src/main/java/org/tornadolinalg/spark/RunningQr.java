package org.tornadolinalg.spark;

import static org.tornadolinalg.Linalg.any;
import static org.tornadolinalg.Linalg.qr;
import static org.tornadolinalg.Linalg.vcat;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.Axis;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.Range;
import org.tornadolinalg.Scope;

/**
 * The R of the rows seen so far, kept on the host. Rows that resemble those before them go into a
 * {@link CholeskyUpdate}, which is all products. The first rows, and any that it refuses, are
 * stacked under R and factored by Householder reflections.
 */
final class RunningQr {
  /** With this many rows for each column, R tells well enough what the next rows will be like. */
  private static final long SAMPLE = 4;

  private final int cols;
  private final boolean endsInTarget;
  private long rows;
  private Table r;

  /** The rows that R stood for when the update began. */
  private long rowsInR;

  /**
   * The columns that have been all zeros. R holds a made-up row for each, so that it has an
   * inverse; zeroing those columns again takes the rows out.
   */
  private int[] blank = {};

  private @Nullable CholeskyUpdate update;

  RunningQr(int cols, boolean endsInTarget) {
    this.cols = cols;
    this.endsInTarget = endsInTarget;
    r = Table.zeros(0, cols);
  }

  /** Returns the R of one matrix above another. */
  static Table stacked(Table above, DeviceMatrix below) {
    try (Scope _ = below.device().scope()) {
      return Table.of(qr(vcat(above.upload(below.device()), below)).r());
    }
  }

  void add(DeviceMatrix block) {
    for (int from = 0; from < block.rows() && cols > 0; ) {
      // An update takes a few times the rows that it starts from, so the first parts are short.
      int count = (int) Math.min(block.rows() - from, Math.max(SAMPLE * cols, 2 * rowsInR));
      try (Scope _ = block.device().scope()) {
        addPart(block.slice(Range.of(from, from + count), Range.all()));
      }
      from += count;
    }
  }

  private void addPart(DeviceMatrix part) {
    Device device = part.device();
    rows += part.rows();
    if (update != null && staysBlank(part) && update.tryAdd(part)) {
      if (update.isFull()) {
        r = update.result(device);
        startUpdate(device);
      }
      return;
    }
    r = stacked(finish(device), part);
    if (rows >= SAMPLE * cols) {
      fillBlanks(device);
      startUpdate(device);
    }
  }

  /** Returns R. More rows may follow. */
  Table finish(Device device) {
    if (update != null) {
      r = update.result(device);
      update = null;
    }
    for (int j : blank) {
      for (int i = 0; i < r.rows(); i++) {
        r.set(i, j, 0);
      }
    }
    blank = new int[0];
    return r;
  }

  private boolean staysBlank(DeviceMatrix part) {
    if (blank.length == 0) {
      return true;
    }
    boolean[] used = any(part, Axis.DOWN).toBooleanArray();
    return IntStream.of(blank).noneMatch(j -> used[j]);
  }

  private void fillBlanks(Device device) {
    blank = IntStream.range(0, cols).filter(j -> r.get(j, j) == 0 && lengthAbove(j) == 0).toArray();
    if (blank.length > 0) {
      Table madeUp = Table.zeros(blank.length, cols);
      for (int i = 0; i < blank.length; i++) {
        madeUp.set(i, blank[i], 1);
      }
      r = stacked(r, madeUp.upload(device));
    }
  }

  private void startUpdate(Device device) {
    rowsInR = rows;
    int last = cols - 1;
    if (endsInTarget) {
      // A close fit would make R look ill conditioned, though only this pivot is at risk.
      r.set(last, last, Math.max(Math.abs(r.get(last, last)), lengthAbove(last)));
    }
    boolean invertible = IntStream.range(0, cols).allMatch(j -> r.get(j, j) != 0);
    update = invertible ? new CholeskyUpdate(r, device) : null;
  }

  private double lengthAbove(int pivot) {
    return IntStream.range(0, pivot).mapToDouble(i -> r.get(i, pivot)).reduce(0, Math::hypot);
  }
}
