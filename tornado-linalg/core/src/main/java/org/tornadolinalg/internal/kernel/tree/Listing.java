package org.tornadolinalg.internal.kernel.tree;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Prints a kernel tree for people. */
public final class Listing {
  private final Program program;
  private final StringBuilder text = new StringBuilder();

  private Listing(Program program) {
    this.program = program;
  }

  /** Returns the kernel as text. */
  public static String of(Program program) {
    Listing listing = new Listing(program);
    String grouping = program.isGrouped() ? " in groups of " + program.groupSize() : "";
    listing.nested("kernel " + program.name() + program.indices() + grouping, program.body(), "");
    return listing.text.toString();
  }

  private void nested(String head, List<Stmt> body, String indent) {
    text.append(indent).append(head).append(" {\n");
    for (Stmt statement : body) {
      String line = line(statement);
      if (statement.body().isEmpty()) {
        text.append(indent).append("  ").append(line).append('\n');
      } else {
        nested(line, statement.body(), indent + "  ");
      }
    }
    text.append(indent).append("}\n");
  }

  private String line(Stmt statement) {
    return switch (statement) {
      case Stmt.Let(Reg target, Op op, List<Reg> args) ->
          declare(target)
              + lowerCase(op)
              + args.stream().map(this::name).collect(Collectors.joining(", ", "(", ")"));
      case Stmt.Assign(Reg variable, Reg value) -> variable + " = " + name(value);
      case Stmt.Load(Reg target, Memory memory, Reg index) ->
          declare(target) + memory + "[" + name(index) + "]";
      case Stmt.Store(Memory memory, Reg index, Reg value) ->
          memory + "[" + name(index) + "] = " + name(value);
      case Stmt.If branch -> "if " + name(branch.condition());
      case Stmt.Loop loop ->
          "for %s from %s below %s by %s"
              .formatted(loop.index(), name(loop.from()), name(loop.limit()), name(loop.step()));
      case Stmt.Phase _ -> "phase";
    };
  }

  private static String declare(Reg target) {
    return lowerCase(target.type()) + " " + target + " = ";
  }

  private static String lowerCase(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private String name(Reg reg) {
    Long bits = program.constants().get(reg);
    if (bits != null) {
      return reg.type().isFloating() ? "" + Double.longBitsToDouble(bits) : "" + bits;
    }
    Integer position = program.parameters().get(reg);
    return position != null ? "arg" + position : reg.toString();
  }
}
