package org.tornadolinalg.tornadovm.internal;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.tree.Memory;
import org.tornadolinalg.internal.kernel.tree.Program;
import org.tornadolinalg.internal.kernel.tree.Reg;
import org.tornadolinalg.internal.kernel.tree.Stmt;
import org.tornadolinalg.internal.spi.CompiledKernel;

/**
 * Where a task finds what a kernel needs. Its parameters are the context, the ledger, an array of
 * numbers for each type in use, then the slots that are pointed at slabs.
 *
 * <p>Each array of numbers starts with the neutral element that hides values from TornadoVM's
 * optimiser, and its stamp for the {@link Ledger}. The ints go on with the item count, the extents
 * and each buffer's place in its slab. Then come the parameters, and the floating constants, some
 * of which TornadoVM cannot print.
 */
final class TaskLayout {
  static final int STAMP = 1;
  static final int COUNT = 2;
  static final int FIRST_EXTENT = 3;

  private final Program program;
  private final Map<DType, List<Reg>> numbers = new EnumMap<>(DType.class);
  private final List<DType> slotTypes = new ArrayList<>();
  private final int[] slotOfBuffer;
  private final Set<Memory> written;

  /** A task takes 20 arguments, so the last buffers of a long list share a slot for each type. */
  TaskLayout(Program program) {
    this(
        program,
        program.buffers().stream()
            .map(
                buffer ->
                    buffer.index() < CompiledKernel.separateBuffers(program.buffers().size())
                        ? buffer
                        : buffer.type())
            .toList());
  }

  /** Lays out a task in which buffers with equal owners share a slot, in the order of first use. */
  TaskLayout(Program program, List<?> owners) {
    this.program = program;
    written = program.written();
    numbers.put(DType.I32, new ArrayList<>());
    for (Stmt statement : Stmt.flatten(program.body())) {
      for (Reg reg : statement.defines()) {
        if (reg.type().isFloating()) {
          numbers.computeIfAbsent(reg.type(), _ -> new ArrayList<>());
        }
      }
    }
    program.parameters().keySet().forEach(this::addNumber);
    program.constants().keySet().stream()
        .filter(reg -> reg.type().isFloating())
        .forEach(this::addNumber);
    List<?> slots = owners.stream().distinct().toList();
    slots.forEach(owner -> slotTypes.add(program.buffers().get(owners.indexOf(owner)).type()));
    slotOfBuffer = owners.stream().mapToInt(slots::indexOf).toArray();
  }

  private void addNumber(Reg reg) {
    DType type = reg.type() == DType.BOOL ? DType.I32 : reg.type();
    numbers.computeIfAbsent(type, _ -> new ArrayList<>()).add(reg);
  }

  Program program() {
    return program;
  }

  /** Returns the types of the arrays of numbers, in the order of the task's parameters. */
  List<DType> numberTypes() {
    return List.copyOf(numbers.keySet());
  }

  /** Returns the registers that an array of numbers holds, from {@link #firstNumber} on. */
  List<Reg> numbers(DType type) {
    return Objects.requireNonNull(numbers.get(type));
  }

  int firstNumber(DType type) {
    return type == DType.I32 ? firstBase() + slotOfBuffer.length : STAMP + 1;
  }

  int firstBase() {
    return FIRST_EXTENT + (program.isGrouped() ? 1 : program.indices().size());
  }

  List<DType> slotTypes() {
    return slotTypes;
  }

  int slotOf(int buffer) {
    return slotOfBuffer[buffer];
  }

  boolean isWritten(Memory memory) {
    return written.contains(memory);
  }

  boolean isWritten(int slot) {
    return program.buffers().stream().anyMatch(b -> slotOf(b.index()) == slot && isWritten(b));
  }
}
