package org.tornadolinalg.tornadovm.internal;

import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** A task graph that is being filled, with what all of the library's tasks in it share. */
record TaskList(
    TaskGraph graph,
    GridScheduler grids,
    KernelContext context,
    IntArray ledger,
    LoadedTasks classes) {
  TaskList(TaskGraph graph, GridScheduler grids) {
    this(graph, grids, new KernelContext(), new IntArray(Ledger.WORDS), new LoadedTasks());
  }
}
