package org.tornadolinalg.spark;

import java.io.Serializable;
import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.sql.SparkSession;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.OutOfDeviceMemoryException;

/**
 * What a session asks of its executors.
 *
 * @param device empty to leave the choice to each executor
 * @param memory the bytes that an executor's device may take
 */
record Settings(String device, long memory) implements Serializable {
  static final String DEVICE = "spark.tornadolinalg.device";
  static final String MEMORY = "spark.tornadolinalg.memory";

  /** A block of this many numbers stays in a processor's cache. */
  private static final int BLOCK_NUMBERS = 1 << 19;

  /** A product holds on to the dataset's other columns, of any size, for one block. */
  private static final int MOST_BLOCK_ROWS = 8192;

  // A Householder step, the hungriest, holds at most so many blocks and squares.
  private static final int BLOCKS_HELD = 8;
  private static final int SQUARES_HELD = 24;

  static Settings of(SparkSession session) {
    String memory = session.conf().get(MEMORY, "1g");
    try {
      return new Settings(
          session.conf().get(DEVICE, "").strip(), JavaUtils.byteStringAsBytes(memory));
    } catch (NumberFormatException e) {
      throw new InvalidArgumentException(
          "%s is '%s', which is no size; write one like 512m or 2g".formatted(MEMORY, memory));
    }
  }

  /** Returns the rows of a block. Two for each column make the n×n work small beside it. */
  int blockRows(int width) {
    long cols = Math.max(1, width);
    long room = (memory / Double.BYTES / cols - SQUARES_HELD * cols) / BLOCKS_HELD;
    if (room < 1) {
      throw new OutOfDeviceMemoryException(
          "%d columns need more than the %d bytes of %s; set it to %dm or more"
              .formatted(
                  width,
                  memory,
                  MEMORY,
                  Math.ceilDiv(
                      Double.BYTES * cols * cols * (SQUARES_HELD + BLOCKS_HELD), 1 << 20)));
    }
    return (int)
        Math.min(
            room,
            Math.clamp(BLOCK_NUMBERS / cols, Math.min(2 * cols, MOST_BLOCK_ROWS), MOST_BLOCK_ROWS));
  }
}
