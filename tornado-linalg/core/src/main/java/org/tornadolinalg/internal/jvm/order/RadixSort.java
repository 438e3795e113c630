package org.tornadolinalg.internal.jvm.order;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import org.tornadolinalg.internal.jvm.threads.Workers;

/** A stable sort of 64-bit keys, from their highest {@link Digit}s down. */
final class RadixSort {
  /** Buckets up to this size are left to one pass of insertion. */
  private static final int SMALL_BUCKET = 24;

  /** The keys that repay a thread. */
  private static final int KEYS_PER_TASK = 1 << 15;

  final LongBuffer keys;

  /** Where each key came from; empty if that is not wanted. */
  final IntBuffer origins;

  private final LongBuffer spareKeys;
  private final IntBuffer spareOrigins;
  private final boolean tracks;
  private final Workers workers;

  RadixSort(Workers workers, MemorySegment scratch, int count, boolean tracks) {
    this.workers = workers;
    this.tracks = tracks;
    long longs = (long) count * Long.BYTES;
    long ints = tracks ? longs / 2 : 0;
    keys = bytes(scratch, 0, longs).asLongBuffer();
    spareKeys = bytes(scratch, longs, longs).asLongBuffer();
    origins = bytes(scratch, 2 * longs, ints).asIntBuffer();
    spareOrigins = bytes(scratch, 2 * longs + ints, ints).asIntBuffer();
  }

  static long scratchBytes(int count, boolean tracks) {
    return 2L * count * (Long.BYTES + (tracks ? Integer.BYTES : 0));
  }

  static ByteBuffer bytes(MemorySegment memory, long offset, long size) {
    return memory.asSlice(offset, size).asByteBuffer().order(ByteOrder.nativeOrder());
  }

  /** Returns into how many pieces a pass over some keys is cut. */
  int piecesFor(int count) {
    return Math.clamp(count / KEYS_PER_TASK, 1, workers.count());
  }

  static int cut(int from, int to, int pieces, int piece) {
    return from + (int) ((long) (to - from) * piece / pieces);
  }

  /** Sorts a range, and shares each pass over it among the workers. */
  void sortTogether(int from, int to) {
    int pieces = piecesFor(to - from);
    if (pieces == 1) {
      sort(from, to);
      return;
    }
    workers.checkInterrupt();
    long[][] ends = new long[pieces][];
    workers.run(
        pieces, (p, _) -> ends[p] = ends(cut(from, to, pieces, p), cut(from, to, pieces, p + 1)));
    for (long[] other : ends) {
      ends[0] = new long[] {Math.min(ends[0][0], other[0]), Math.max(ends[0][1], other[1])};
    }
    if (ends[0][0] == ends[0][1]) {
      return;
    }
    Digit finest = Digit.forSurvey(ends[0][0], ends[0][1], (to - from) / pieces);
    int[][] places = new int[pieces][];
    workers.run(
        pieces,
        (p, _) ->
            places[p] = count(finest, cut(from, to, pieces, p), cut(from, to, pieces, p + 1)));
    Digit digit = finest.coarsened(places);
    countsToPlaces(from, places);
    workers.run(
        pieces,
        (p, _) ->
            scatter(digit, cut(from, to, pieces, p), cut(from, to, pieces, p + 1), places[p]));
    workers.run(pieces, (p, _) -> copyBack(cut(from, to, pieces, p), cut(from, to, pieces, p + 1)));
    int[] bucketEnds = withoutEmpty(from, places[pieces - 1]);
    // A bucket that one worker could not finish in the others' time is shared again.
    int large = Math.max(2 * KEYS_PER_TASK, (to - from) / (2 * pieces));
    workers.run(
        bucketEnds.length,
        (b, _) -> {
          int start = b == 0 ? from : bucketEnds[b - 1];
          if (bucketEnds[b] - start <= large) {
            sort(start, bucketEnds[b]);
          }
        });
    for (int b = 0, start = from; b < bucketEnds.length; start = bucketEnds[b++]) {
      if (bucketEnds[b] - start > large) {
        sortTogether(start, bucketEnds[b]);
      }
    }
  }

  private static int[] withoutEmpty(int from, int[] bucketEnds) {
    int kept = 0;
    for (int b = 0, start = from; b < bucketEnds.length; b++) {
      if (bucketEnds[b] > start) {
        start = bucketEnds[b];
        bucketEnds[kept++] = start;
      }
    }
    return Arrays.copyOf(bucketEnds, kept);
  }

  private void sort(int from, int to) {
    int unsorted = from;
    if (to - from > SMALL_BUCKET) {
      long[] ends = ends(from, to);
      if (ends[0] == ends[1]) {
        return;
      }
      Digit digit = Digit.forKeys(ends[0], ends[1], to - from);
      int[] places = count(digit, from, to);
      countsToPlaces(from, places);
      scatter(digit, from, to, places);
      copyBack(from, to);
      for (int b = 0, start = from; b < places.length; start = places[b++]) {
        if (places[b] - start > SMALL_BUCKET) {
          insert(unsorted, start);
          sort(start, places[b]);
          unsorted = places[b];
        }
      }
    }
    insert(unsorted, to);
  }

  /** Two passes of bubble sort, with no branch to guess, leave little for insertion to do. */
  private void bubble(int from, int to) {
    long highest = Math.max(keys.get(from), keys.get(from + 1));
    long second = Math.min(keys.get(from), keys.get(from + 1));
    for (int i = from + 2; i < to; i++) {
      long key = keys.get(i);
      long lower = Math.min(highest, key);
      highest = Math.max(highest, key);
      keys.put(i - 2, Math.min(second, lower));
      second = Math.max(second, lower);
    }
    keys.put(to - 2, second).put(to - 1, highest);
  }

  private long[] ends(int from, int to) {
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int i = from; i < to; i++) {
      long key = keys.get(i);
      least = Math.min(least, key);
      greatest = Math.max(greatest, key);
    }
    return new long[] {least, greatest};
  }

  private int[] count(Digit digit, int from, int to) {
    int[] counts = new int[digit.buckets()];
    for (int i = from; i < to; i++) {
      counts[digit.bucketOf(keys.get(i))]++;
    }
    return counts;
  }

  /** Turns each piece's counts into the places of its first keys. */
  private static void countsToPlaces(int from, int[]... counts) {
    int place = from;
    for (int bucket = 0; bucket < counts[0].length; bucket++) {
      for (int[] ofPiece : counts) {
        int count = ofPiece[bucket];
        ofPiece[bucket] = place;
        place += count;
      }
    }
  }

  private void scatter(Digit digit, int from, int to, int[] places) {
    for (int i = from; i < to; i++) {
      long key = keys.get(i);
      int place = places[digit.bucketOf(key)]++;
      spareKeys.put(place, key);
      if (tracks) {
        spareOrigins.put(place, origins.get(i));
      }
    }
  }

  private void copyBack(int from, int to) {
    keys.put(from, spareKeys, from, to - from);
    if (tracks) {
      origins.put(from, spareOrigins, from, to - from);
    }
  }

  private void insert(int from, int to) {
    if (!tracks && to - from > 2) {
      bubble(from, to);
    }
    for (int next = from + 1; next < to; next++) {
      long key = keys.get(next);
      if (key >= keys.get(next - 1)) {
        continue;
      }
      int origin = tracks ? origins.get(next) : 0;
      int place = next;
      do {
        keys.put(place, keys.get(place - 1));
        if (tracks) {
          origins.put(place, origins.get(place - 1));
        }
        place--;
      } while (place > from && key < keys.get(place - 1));
      keys.put(place, key);
      if (tracks) {
        origins.put(place, origin);
      }
    }
  }
}
