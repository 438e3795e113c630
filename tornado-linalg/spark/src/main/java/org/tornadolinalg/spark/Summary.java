package org.tornadolinalg.spark;

import java.io.Serializable;
import org.tornadolinalg.Device;

/** Something small that is worked out for each partition, and then merged. */
interface Summary extends Serializable {
  /** Returns the summary of no rows. */
  Table empty();

  Table of(Blocks blocks);

  /** Returns the summary of the rows of both. It may overwrite the first. */
  Table merge(Table first, Table second, Device device);
}
