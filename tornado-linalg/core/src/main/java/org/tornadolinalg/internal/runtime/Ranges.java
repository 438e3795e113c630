package org.tornadolinalg.internal.runtime;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.internal.spi.Buffer;
import org.tornadolinalg.internal.spi.Slab;

/** The free ranges of a device's slabs: best fit, and neighbours merge when they are freed. */
final class Ranges {
  /** Kernels index a slab with an int, so a range of bytes cannot start far into a huge one. */
  private static final long LARGEST_SHARED_SLAB = 1L << 30;

  private record Extent(long number, long bytes, TreeMap<Long, Gap> gaps) {}

  private record Gap(long bytes, long slabNumber, long offset, @Nullable Slab slab)
      implements Comparable<Gap> {
    @Override
    public int compareTo(Gap other) {
      if (bytes != other.bytes) {
        return Long.compare(bytes, other.bytes);
      }
      return slabNumber != other.slabNumber
          ? Long.compare(slabNumber, other.slabNumber)
          : Long.compare(offset, other.offset);
    }
  }

  private final Map<Slab, Extent> slabs = new HashMap<>();
  private final TreeSet<Gap> gaps = new TreeSet<>();
  private long slabsMade;
  private long reserved;

  /** Returns the bytes of all slabs. */
  long reserved() {
    return reserved;
  }

  /** Adds a slab, and takes its first {@code taken} bytes. */
  Buffer addSlab(Slab slab, long bytes, long taken) {
    slabs.put(slab, new Extent(slabsMade++, bytes, new TreeMap<>()));
    reserved += bytes;
    if (taken < bytes) {
      insert(slab, taken, bytes - taken);
    }
    return new Buffer(slab, 0, taken);
  }

  /** Takes a gap of exactly this size, which is a whole slab where no slab was ever split. */
  @Nullable Buffer takeWholeSlab(long bytes) {
    Gap gap = gaps.ceiling(new Gap(bytes, -1, 0, null));
    return gap != null && gap.bytes == bytes ? take(bytes) : null;
  }

  @Nullable Buffer take(long bytes) {
    Gap gap = gaps.ceiling(new Gap(bytes, -1, 0, null));
    if (gap == null || (gap.bytes > LARGEST_SHARED_SLAB && bytes < gap.bytes / 2)) {
      return null;
    }
    Slab slab = Objects.requireNonNull(gap.slab);
    remove(gap);
    if (gap.bytes == bytes || gap.bytes > LARGEST_SHARED_SLAB) {
      return new Buffer(slab, gap.offset, gap.bytes);
    }
    insert(slab, gap.offset + bytes, gap.bytes - bytes);
    return new Buffer(slab, gap.offset, bytes);
  }

  void give(Buffer buffer) {
    TreeMap<Long, Gap> ofSlab = extent(buffer.slab()).gaps;
    long start = buffer.offset();
    long end = start + buffer.bytes();
    Map.Entry<Long, Gap> before = ofSlab.lowerEntry(start);
    if (before != null && before.getKey() + before.getValue().bytes == start) {
      start = before.getKey();
      remove(before.getValue());
    }
    Gap after = ofSlab.get(end);
    if (after != null) {
      end += after.bytes;
      remove(after);
    }
    insert(buffer.slab(), start, end - start);
  }

  /**
   * Frees slabs that hold nothing, smallest first, until at most {@code goal} bytes are reserved.
   */
  void shrinkTo(long goal) {
    List<Gap> empty = new ArrayList<>();
    for (Extent extent : slabs.values()) {
      Gap first = extent.gaps.get(0L);
      if (first != null && first.bytes == extent.bytes) {
        empty.add(first);
      }
    }
    empty.sort(null);
    for (Gap gap : empty) {
      if (reserved > goal) {
        Slab slab = Objects.requireNonNull(gap.slab);
        remove(gap);
        slabs.remove(slab);
        reserved -= gap.bytes;
        slab.free();
      }
    }
  }

  void freeAll() {
    slabs.keySet().forEach(Slab::free);
    slabs.clear();
    gaps.clear();
    reserved = 0;
  }

  private void insert(Slab slab, long offset, long bytes) {
    Extent extent = extent(slab);
    Gap gap = new Gap(bytes, extent.number, offset, slab);
    extent.gaps.put(offset, gap);
    gaps.add(gap);
  }

  private void remove(Gap gap) {
    gaps.remove(gap);
    extent(Objects.requireNonNull(gap.slab)).gaps.remove(gap.offset);
  }

  private Extent extent(Slab slab) {
    return Objects.requireNonNull(slabs.get(slab));
  }
}
