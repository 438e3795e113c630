/** Reads and writes Matrix Market, NumPy and delimited text files. */
module org.tornadolinalg.io {
  requires transitive org.tornadolinalg;
  requires ch.randelshofer.fastdoubleparser;
  requires de.siegmar.fastcsv;
  requires static org.jspecify;

  exports org.tornadolinalg.io;
}
