package org.tornadolinalg;

import java.util.List;
import org.tornadolinalg.internal.runtime.Tally;

/** What a piece of code asked of a device: its launches, transfers, compilations and memory. */
public final class Trace {
  /** One kernel that ran. */
  public static final class Launch {
    private final Tally.Step step;

    private Launch(Tally.Step step) {
      this.step = step;
    }

    /** Returns the kernel's name. */
    public String kernel() {
      return step.name();
    }

    /**
     * Returns the element type and structure of each operand that the kernel is specialised for.
     */
    public List<String> operands() {
      return step.operands();
    }

    /** Returns the items that did work, without padding. */
    public long workItems() {
      return step.workItems();
    }

    /** Returns the number, from 0, of the task graph that held it. */
    public int taskGraph() {
      return step.taskGraph();
    }

    /** Returns the source that TornadoVM generated, or where there is none the kernel's tree. */
    public String source() {
      return step.source().get();
    }

    @Override
    public String toString() {
      return kernel() + "(" + String.join(", ", operands()) + ") over " + workItems() + " items";
    }
  }

  private final Tally tally;
  private final List<Launch> launches;

  Trace(Tally tally) {
    this.tally = tally;
    launches = tally.steps().stream().map(Launch::new).toList();
  }

  /** Returns the launches in order. Transfers are not among them. */
  public List<Launch> launches() {
    return launches;
  }

  /** Returns the number of task graphs: one for each replay, and for each launch outside one. */
  public int taskGraphs() {
    return tally.taskGraphs();
  }

  /** Returns the items that did work in all launches, without padding. */
  public long workItems() {
    return launches.stream().mapToLong(Launch::workItems).sum();
  }

  /** Returns the number of kernels that this device had not run before. */
  public int compilations() {
    return tally.compilations();
  }

  /** Returns how many times the host waited for data, status words included. */
  public int hostReads() {
    return tally.hostReads();
  }

  /** Returns the bytes downloaded. */
  public long bytesToHost() {
    return tally.bytesToHost();
  }

  /** Returns the bytes uploaded, kernel arguments aside. */
  public long bytesToDevice() {
    return tally.bytesToDevice();
  }

  /** Returns the device memory allocated in all, temporaries included. */
  public long allocatedBytes() {
    return tally.allocatedBytes();
  }

  /** Returns the most device memory that was live at once, beyond what was live at the start. */
  public long peakBytes() {
    return tally.peakBytes();
  }

  @Override
  public String toString() {
    return "%d launches in %d task graphs, %d work items, %d compilations, %d bytes to the device, %d bytes to the host in %d reads"
        .formatted(
            launches.size(),
            taskGraphs(),
            workItems(),
            compilations(),
            bytesToDevice(),
            bytesToHost(),
            hostReads());
  }
}
