package org.tornadolinalg.spark;

import java.util.function.Supplier;
import org.tornadolinalg.LinalgException;

/** Runs Spark jobs on behalf of an operation. */
final class Jobs {
  private Jobs() {}

  /** If one of this library's exceptions ended a task, throws that, and not Spark's wrapper. */
  static <T> T run(Supplier<T> job) {
    try {
      return job.get();
    } catch (Exception failure) { // SparkException is checked, but Scala declares none.
      for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
        if (cause instanceof LinalgException ours) {
          throw ours;
        }
      }
      throw failure;
    }
  }
}
