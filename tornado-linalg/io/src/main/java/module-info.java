/** Reads and writes Matrix Market, NumPy and delimited text files. */
module org.tornadolinalg.io {
  requires transitive org.tornadolinalg;
  requires static org.jspecify;

  exports org.tornadolinalg.io;
}
