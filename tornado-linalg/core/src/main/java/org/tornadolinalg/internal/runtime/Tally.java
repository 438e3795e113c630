package org.tornadolinalg.internal.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** What one thread has asked of a device since it began to trace. */
public final class Tally {
  /** A kernel or routine that ran, as a task of the task graph with the given number. */
  public record Step(
      String name, List<String> operands, long workItems, int taskGraph, Supplier<String> source) {}

  private final List<Step> steps = new ArrayList<>();
  private int taskGraphs;
  private int compilations;
  private int hostReads;
  private long bytesToHost;
  private long bytesToDevice;
  private long allocatedBytes;
  private long liveBytes;
  private long peakBytes;

  Tally() {}

  /** Counts steps that were given to the device as one task graph. */
  void ran(List<Step> run) {
    for (Step step : run) {
      steps.add(new Step(step.name, step.operands, step.workItems, taskGraphs, step.source));
    }
    taskGraphs += run.isEmpty() ? 0 : 1;
  }

  void compiled() {
    compilations++;
  }

  void downloaded(long bytes) {
    hostReads++;
    bytesToHost += bytes;
  }

  void uploaded(long bytes) {
    bytesToDevice += bytes;
  }

  /** Counts an allocation, or with a negative size a release. */
  void allocated(long bytes) {
    allocatedBytes += Math.max(bytes, 0);
    liveBytes += bytes;
    peakBytes = Math.max(peakBytes, liveBytes);
  }

  public List<Step> steps() {
    return steps;
  }

  public int taskGraphs() {
    return taskGraphs;
  }

  public int compilations() {
    return compilations;
  }

  public int hostReads() {
    return hostReads;
  }

  public long bytesToHost() {
    return bytesToHost;
  }

  public long bytesToDevice() {
    return bytesToDevice;
  }

  public long allocatedBytes() {
    return allocatedBytes;
  }

  public long peakBytes() {
    return peakBytes;
  }
}
