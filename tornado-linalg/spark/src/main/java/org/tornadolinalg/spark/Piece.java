package org.tornadolinalg.spark;

import java.io.Serializable;

/** The summary of some neighbouring partitions. It is no record, since Kryo cannot send one. */
final class Piece implements Serializable {
  private static final long serialVersionUID = 1;

  /** Its place among the pieces of one level of the tree. */
  final int index;

  final long rows;
  final Table table;

  Piece(int index, long rows, Table table) {
    this.index = index;
    this.rows = rows;
    this.table = table;
  }
}
