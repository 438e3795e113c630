package org.tornadolinalg.spark;

import org.apache.spark.sql.SparkSession;

/** Sessions that listen on loopback alone, and have no web UI. */
final class Sessions {
  static final String LOOPBACK = "127.0.0.1";

  private Sessions() {}

  static SparkSession.Builder on(String master) {
    return SparkSession.builder()
        .master(master)
        .appName("tornado-linalg")
        .config("spark.driver.host", LOOPBACK)
        .config("spark.driver.bindAddress", LOOPBACK)
        .config("spark.ui.enabled", false)
        .config("spark.sql.shuffle.partitions", 3);
  }
}
