package org.tornadolinalg.tests.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tornadolinalg.DType.C64;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.convert;
import static org.tornadolinalg.Linalg.copy;
import static org.tornadolinalg.Linalg.map;
import static org.tornadolinalg.Linalg.multiply;
import static org.tornadolinalg.Linalg.plus;
import static org.tornadolinalg.Linalg.plusInto;

import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.Expr;
import org.tornadolinalg.Range;
import org.tornadolinalg.Recording;
import org.tornadolinalg.Trace;
import org.tornadolinalg.tests.support.OnDevice;

/** A replay joins element-wise steps where it may, and gives the bits of the separate calls. */
class FusionTest extends OnDevice {
  private static final int SIDE = 33;

  @Test
  void stepsThatKeepToTheirOwnEntriesBecomeOneTask() {
    for (DType dtype : List.of(F64, C64)) {
      Trace trace = replayed(dtype, x -> dense(multiply(x.times(0.3).plus(x), x)));
      assertThat(trace.launches())
          .extracting(Trace.Launch::kernel)
          .containsExactly("copy", "fused", "copy");
      assertThat(trace.launches().get(1).operands()).hasSize(3);
    }
  }

  @Test
  void aStepThatReadsAnotherItemsResultStaysApart() {
    UnaryOperator<Dense> function =
        x -> {
          Dense y = x.block(0, 0, SIDE, SIDE - 1).times(2);
          return dense(plus(y, y.slice(Range.of(SIDE - 1, -1, -1), Range.all())));
        };
    assertThat(replayed(F64, function).launches()).hasSize(2 + 2);
  }

  /** A map of very many operands reads copies of the last, from parts of one temporary. */
  @Test
  void aStepThatReusesTheMemoryOfGatheredOperandsStaysApart() {
    try (Device device = Device.open(DEVICE.name())) {
      long limit = device.memory().limit();
      // The cap leaves this row alone in its slab.
      device.memory().setLimit(64 * Double.BYTES);
      Dense lonely = device.randomMatrix(F64, 1, 64, 1);
      device.memory().setLimit(limit);
      Dense row = device.randomMatrix(F64, 1, 64, 2);
      UnaryOperator<Dense> function =
          x -> {
            List<Dense> terms = new ArrayList<>(Collections.nCopies(8, x));
            terms.addAll(List.of(lonely, row, lonely, row, lonely, row));
            return dense(plus(map(in -> in.stream().reduce(Expr::plus).orElseThrow(), terms), row));
          };
      replayed(device.randomMatrix(F64, 6, 64, 3), function);
    }
  }

  @Test
  void randomChainsOverViewsThatOverlap() {
    int fused = 0;
    for (int seed = 0; seed < (ON_TORNADO ? 2 : 60); seed++) {
      long chain = seed;
      Trace trace = replayed(seed % 2 == 0 ? F64 : C64, x -> randomChain(x, new Random(chain)));
      fused += (int) trace.launches().stream().filter(l -> l.kernel().equals("fused")).count();
    }
    assertThat(fused).isPositive();
  }

  /** Reads and writes shifted, turned and reversed blocks of a few arrays, and reuses memory. */
  private static Dense randomChain(Dense x, Random random) {
    List<Dense> arrays = new ArrayList<>(List.of(x.times(2), x.times(3)));
    for (int step = 0; step < 8; step++) {
      DeviceMatrix left = view(arrays, random);
      DeviceMatrix right = view(arrays, random);
      switch (random.nextInt(3)) {
        case 0 -> plusInto(left, right, view(arrays, random));
        case 1 -> copy(left, view(arrays, random));
        default -> {
          try (DeviceArray narrow = convert(left, x.dtype() == F64 ? F32 : C64)) {
            plusInto((DeviceMatrix) narrow, right, view(arrays, random));
          }
        }
      }
    }
    return arrays.getFirst().plus(arrays.getLast());
  }

  private static DeviceMatrix view(List<Dense> arrays, Random random) {
    Dense whole = arrays.get(random.nextInt(arrays.size()));
    Dense block = whole.block(0, 0, SIDE - 1, SIDE - 1);
    return switch (random.nextInt(8)) {
      case 0 -> whole.block(1, 0, SIDE - 1, SIDE - 1);
      case 1 -> whole.block(0, 1, SIDE - 1, SIDE - 1);
      case 2 -> block.transpose();
      case 3 -> block.slice(Range.all(), Range.of(SIDE - 2, -1, -1));
      default -> block;
    };
  }

  private static Trace replayed(DType dtype, UnaryOperator<Dense> function) {
    return replayed(DEVICE.randomMatrix(dtype, SIDE, SIDE, 1), function);
  }

  /** Checks a replay against the separate calls, and returns its trace. */
  private static Trace replayed(Dense x, UnaryOperator<Dense> function) {
    byte[] expected = bytes(function.apply(x));
    try (Recording<Dense> recording = Recording.of(x, function)) {
      List<Dense> result = new ArrayList<>();
      Trace trace = x.device().trace(() -> result.add(recording.replay(x)));
      assertThat(bytes(result.getFirst())).isEqualTo(expected);
      return trace;
    }
  }

  private static Dense dense(DeviceArray array) {
    return (Dense) array;
  }

  private static byte[] bytes(DeviceArray array) {
    return array.toHost().data().toArray(ValueLayout.JAVA_BYTE);
  }
}
