package org.tornadolinalg.tornadovm.internal;

import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Set;
import uk.ac.manchester.tornado.api.ImmutableTaskGraph;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * Keeps the buffer that a slot had before it was pointed at slabs. Closing a graph frees whatever
 * its slots point at, so each must have its own buffer back by then.
 *
 * <p>TornadoVM tells no buffer's address, but a <em>bookmark</em>, an array of a graph that never
 * runs, can be pointed at it. Bookmarks cannot be freed, so they are used again.
 */
final class SlotKeeper {
  private final ImmutableTaskGraph bookmarks = new TaskGraph("linalg_bookmarks").snapshot();
  private final ArrayDeque<IntArray> unused = new ArrayDeque<>();
  private final Set<Integer> hashCodes = new HashSet<>();

  SlotKeeper(TornadoDevice device) {
    new TornadoExecutionPlan(bookmarks).withDevice(device);
  }

  /** Returns a bookmark of the buffer that a slot has now. */
  IntArray keep(ImmutableTaskGraph graph, TornadoNativeArray slot) {
    IntArray bookmark = unused.isEmpty() ? newBookmark() : unused.pop();
    Graph.alias(bookmarks, bookmark, graph, slot);
    return bookmark;
  }

  void restore(ImmutableTaskGraph graph, TornadoNativeArray slot, IntArray bookmark) {
    Graph.alias(graph, slot, bookmarks, bookmark);
    unused.push(bookmark);
  }

  /** A graph tells its arrays apart by their hash codes alone. */
  private IntArray newBookmark() {
    IntArray bookmark = new IntArray(1);
    return hashCodes.add(bookmark.hashCode()) ? bookmark : newBookmark();
  }
}
