package org.tornadolinalg.tests.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.Linalg.copy;
import static org.tornadolinalg.Linalg.kron;
import static org.tornadolinalg.Linalg.matmul;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.FaultyDevice;
import org.tornadolinalg.FaultyDevice.Launched;
import org.tornadolinalg.internal.kernel.tree.Stmt;

/** The loads and stores of the kernels that a GPU runs, which decide its speed. */
@Tag("once")
class TrafficTest {
  private FaultyDevice watched;
  private Device device;

  @BeforeEach
  void open() {
    watched = FaultyDevice.portable();
    device = watched.open();
  }

  @AfterEach
  void close() {
    device.close();
  }

  @Test
  void aDiagonalCopyLoadsAndStoresEachEntryOnce() {
    Diagonal source = device.randomVector(F32, 257, 1).asDiagonal();
    Diagonal target = device.zeroVector(F32, 257).asDiagonal();
    assertEachItem(onlyLaunchOf(() -> copy(source, target)), 257, 1);
  }

  @Test
  void kronLoadsTwiceAndStoresOnceForEachResult() {
    Dense a = device.randomMatrix(F32, 3, 5, 1);
    Dense b = device.randomMatrix(F32, 7, 7, 2);
    assertEachItem(onlyLaunchOf(() -> kron(a.adjoint(), b.hermitian())), 15 * 49, 2);
  }

  @ParameterizedTest
  @CsvSource({"128,32,64", "64,32,128"})
  void matmulLoadsAtMostOnceFor32MultiplyAdds(int rows, int inner, int cols) {
    Dense a = device.randomMatrix(F32, rows, inner, 1);
    Dense b = device.randomMatrix(F32, inner, cols, 2);
    Launched launch = onlyLaunchOf(() -> matmul(a, b));
    List<Number[]> buffers = new ArrayList<>();
    for (int size : new int[] {rows * cols, rows * inner, inner * cols}) {
      buffers.add(new Number[size]);
      Arrays.fill(buffers.getLast(), 1f);
    }
    Interpreter interpreter = new Interpreter(launch.program(), buffers, launch.arguments());
    interpreter.run(launch.extents()[0]);
    assertThat(buffers.getFirst()).containsOnly((float) inner);
    assertThat(interpreter.globalLoads()).isLessThanOrEqualTo(rows * inner * cols / 32);
  }

  private Launched onlyLaunchOf(Runnable operation) {
    List<Launched> launches = new ArrayList<>();
    watched.watch(launches::add);
    operation.run();
    assertThat(launches).hasSize(1);
    return launches.getFirst();
  }

  private static void assertEachItem(Launched launch, int items, int loads) {
    assertThat(Arrays.stream(launch.extents()).reduce(1, Math::multiplyExact)).isEqualTo(items);
    List<Stmt> statements = Stmt.flatten(launch.program().body());
    assertThat(statements).noneMatch(Stmt.Loop.class::isInstance);
    assertThat(statements).filteredOn(Stmt.Load.class::isInstance).hasSize(loads);
    assertThat(statements).filteredOn(Stmt.Store.class::isInstance).hasSize(1);
  }
}
