package org.tornadolinalg.spark;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;

/** All that a task needs to turn its partition into blocks. */
record Pass(List<Field> fields, Recipe recipe, Settings settings, int blockRows)
    implements Serializable {
  static Pass over(Source source, Recipe recipe) {
    Settings settings = Settings.of(source.dataset().sparkSession());
    // There is always room for one more column, so that every pass cuts the same blocks.
    return new Pass(source.fields(), recipe, settings, settings.blockRows(recipe.widest() + 1));
  }

  Blocks blocks(Iterator<InternalRow> rows) {
    RowReader reader = new RowReader(fields, rows, TaskContext.getPartitionId(), blockRows);
    return new Blocks(reader, recipe, ExecutorDevice.forTask(settings));
  }
}
