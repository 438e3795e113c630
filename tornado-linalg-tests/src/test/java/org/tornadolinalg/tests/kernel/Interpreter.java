package org.tornadolinalg.tests.kernel;

import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.DType.I64;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.tree.Memory;
import org.tornadolinalg.internal.kernel.tree.Op;
import org.tornadolinalg.internal.kernel.tree.Program;
import org.tornadolinalg.internal.kernel.tree.Reg;
import org.tornadolinalg.internal.kernel.tree.Stmt;

/**
 * The meaning of a kernel tree, to which both lowerings are held. Values are boxed Integer, Long,
 * Float and Double; a read of memory that nothing wrote fails.
 */
final class Interpreter {
  private final Program program;
  private final Map<Memory, Number[]> memory = new HashMap<>();
  private final Map<Reg, Number> shared = new HashMap<>();
  private final List<Map<Reg, Number>> own = new ArrayList<>();
  private int item;
  private long globalLoads;

  Interpreter(Program program, List<Number[]> buffers, long[] arguments) {
    this.program = program;
    program.buffers().forEach(buffer -> memory.put(buffer, buffers.get(buffer.index())));
    program.constants().forEach((reg, bits) -> shared.put(reg, decode(reg.type(), bits)));
    program
        .parameters()
        .forEach((reg, position) -> shared.put(reg, decode(reg.type(), arguments[position])));
  }

  /** Runs so many items of a one-dimensional element kernel, or so many groups. */
  void run(int count) {
    for (int unit = 0; unit < count; unit++) {
      shared.put(program.indices().getFirst(), unit);
      program.locals().forEach(local -> memory.put(local, new Number[local.size()]));
      own.clear();
      for (int n = 0; n < program.groupSize(); n++) {
        own.add(new HashMap<>(Map.of(program.indices().getLast(), n)));
      }
      execute(program.body());
    }
  }

  long globalLoads() {
    return globalLoads;
  }

  private void execute(List<Stmt> block) {
    for (Stmt statement : block) {
      switch (statement) {
        case Stmt.Let(Reg target, Op _, List<Reg> args) when target.perItem() ->
            own.forEach(values -> values.put(target, get(args.getFirst())));
        case Stmt.Let let -> set(let.target(), evaluate(let));
        case Stmt.Assign(Reg variable, Reg value) -> set(variable, get(value));
        case Stmt.Load(Reg target, Memory from, Reg index) -> {
          globalLoads += from instanceof Memory.Global ? 1 : 0;
          set(target, Objects.requireNonNull(memory.get(from)[get(index).intValue()]));
        }
        case Stmt.Store(Memory to, Reg index, Reg value) ->
            memory.get(to)[get(index).intValue()] = get(value);
        case Stmt.If(Reg condition, List<Stmt> body) ->
            execute(get(condition).intValue() != 0 ? body : List.of());
        case Stmt.Loop loop -> {
          for (int i = get(loop.from()).intValue();
              i < get(loop.limit()).intValue();
              i += get(loop.step()).intValue()) {
            set(loop.index(), i);
            execute(loop.body());
          }
        }
        case Stmt.Phase(List<Stmt> body) -> {
          for (item = 0; item < program.groupSize(); item++) {
            execute(body);
          }
        }
      }
    }
  }

  private Number get(Reg reg) {
    return (reg.perItem() ? own.get(item) : shared).get(reg);
  }

  private void set(Reg reg, Number value) {
    (reg.perItem() ? own.get(item) : shared).put(reg, value);
  }

  private Number evaluate(Stmt.Let let) {
    Number x = get(let.args().getFirst());
    Number y = get(let.args().getLast());
    DType type = let.target().type();
    boolean floating = let.args().getFirst().type().isFloating();
    return switch (let.op()) {
      case COPY, CONVERT -> as(type, x);
      case SELECT -> x.intValue() != 0 ? get(let.args().get(1)) : y;
      case LESS ->
          (floating ? x.doubleValue() < y.doubleValue() : x.longValue() < y.longValue()) ? 1 : 0;
      case EQUAL ->
          (floating ? x.doubleValue() == y.doubleValue() : x.longValue() == y.longValue()) ? 1 : 0;
      default ->
          floating
              ? as(type, real(let.op(), x.doubleValue(), y.doubleValue()))
              : as(type, integer(let.op(), x.longValue(), y.longValue()));
    };
  }

  /** Rounding a double result to float is exact for these: a double has over twice the digits. */
  private static double real(Op op, double x, double y) {
    return switch (op) {
      case ADD -> x + y;
      case SUB -> x - y;
      case MUL -> x * y;
      case DIV -> x / y;
      case NEG -> -x;
      case ABS -> Math.abs(x);
      case SQRT -> Math.sqrt(x);
      case FLOOR -> Math.floor(x);
      default -> throw new IllegalArgumentException(op + " has no exact meaning");
    };
  }

  private static long integer(Op op, long x, long y) {
    return switch (op) {
      case ADD -> x + y;
      case SUB -> x - y;
      case MUL -> x * y;
      case DIV -> x / y;
      case REM -> x % y;
      case NEG -> -x;
      case AND -> x & y;
      case OR -> x | y;
      case XOR -> x ^ y;
      case SHL -> x << y;
      case SHR -> x >> y;
      default -> throw new IllegalArgumentException(op + " is not for integers");
    };
  }

  private static Number decode(DType type, long bits) {
    return type.isFloating() ? as(type, Double.longBitsToDouble(bits)) : as(type, bits);
  }

  static Number as(DType type, Number value) {
    return switch (type) {
      case F32 -> value.floatValue();
      case F64 -> value.doubleValue();
      case I64 -> value.longValue();
      default -> value.intValue();
    };
  }
}
