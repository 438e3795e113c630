package org.tornadolinalg.tests.support;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.tornadolinalg.Device;
import org.tornadolinalg.Scope;

/** The base of the suite: one device for the whole run, and a scope for each test. */
public abstract class OnDevice {
  /** The device that {@code TORNADO_LINALG_DEVICE} names. */
  protected static final Device DEVICE = Device.open();

  /** Whether kernels cost a driver's compilation, so that a cross of forms must be sampled. */
  protected static final boolean ON_TORNADO = DEVICE.name().startsWith("tornado");

  private Scope scope;

  @BeforeEach
  void openScope() {
    scope = DEVICE.scope();
  }

  @AfterEach
  void closeScope() {
    scope.close();
  }

  /** Two choices of a cross. */
  public record Pair<A, B>(A first, B second) {}

  /** Returns every pairing on jvm; on tornado, a few in which each choice appears. */
  protected static <A, B> List<Pair<A, B>> cross(List<A> firsts, List<B> seconds) {
    List<Pair<A, B>> pairs = new ArrayList<>();
    if (ON_TORNADO) {
      for (int n = 0; n < Math.max(firsts.size(), seconds.size()); n++) {
        pairs.add(new Pair<>(firsts.get(n % firsts.size()), seconds.get((n + 1) % seconds.size())));
      }
    } else {
      firsts.forEach(a -> seconds.forEach(b -> pairs.add(new Pair<>(a, b))));
    }
    return pairs;
  }

  /** Returns whether {@code -Dtornadolinalg.test.operations=REGEX}, if given, names a function. */
  protected static boolean isChosen(String function) {
    return function.matches(System.getProperty("tornadolinalg.test.operations", ".*"));
  }

  /** Returns the root of the checkout. */
  public static Path root() {
    return Path.of(System.getProperty("tornadolinalg.root"));
  }

  /** Returns a public data set beside the checkout, or skips the test if it is not there. */
  public static Path sharedData(String name) {
    Path file = root().resolve("../shared/data").resolve(name).normalize();
    Assumptions.assumeTrue(Files.exists(file), "../shared/data/" + name + " is absent");
    return file;
  }
}
