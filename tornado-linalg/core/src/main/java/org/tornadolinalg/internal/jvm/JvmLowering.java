package org.tornadolinalg.internal.jvm;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_PRIVATE;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.tornadolinalg.internal.kernel.lower.Emitter;
import org.tornadolinalg.internal.kernel.tree.Memory;
import org.tornadolinalg.internal.kernel.tree.Program;
import org.tornadolinalg.internal.kernel.tree.Reg;
import org.tornadolinalg.internal.kernel.tree.Stmt;

/**
 * Lowers a kernel to a {@link JvmKernel}. Each phase is a method of its own, since HotSpot never
 * compiles one over 8,000 bytes; what crosses between the methods lives in fields.
 */
final class JvmLowering {
  static final ClassDesc SEGMENT = ClassDesc.of("java.lang.foreign.MemorySegment");

  private final Program program;
  private final ClassDesc self;
  private final List<Stmt> phases;

  JvmLowering(Program program) {
    this.program = program;
    self = ClassDesc.of(JvmKernel.class.getPackageName(), "Kernel_" + program.name());
    phases = Stmt.flatten(program.body()).stream().filter(Stmt.Phase.class::isInstance).toList();
  }

  Program program() {
    return program;
  }

  ClassDesc self() {
    return self;
  }

  byte[] classFile() {
    return ClassFile.of().build(self, this::members);
  }

  String methodOf(Stmt phase) {
    int position = 0;
    while (!sameStatement(phases.get(position), phase)) {
      position++;
    }
    return "phase" + position;
  }

  @SuppressWarnings("ReferenceEquality") // Two phases may be equal and still stand apart.
  private static boolean sameStatement(Stmt first, Stmt second) {
    return first == second;
  }

  /** Returns the registers that a phase takes from outside, constants and its item aside. */
  Set<Reg> captured(Stmt phase) {
    Set<Reg> captured = new LinkedHashSet<>();
    List<Stmt> statements = Stmt.flatten(phase.body());
    statements.forEach(statement -> captured.addAll(statement.uses()));
    statements.forEach(statement -> statement.defines().forEach(captured::remove));
    captured.removeAll(program.constants().keySet());
    captured.remove(program.indices().getLast());
    return captured;
  }

  static ClassDesc fieldType(Reg reg) {
    ClassDesc type = Emitter.kind(reg.type()).upperBound();
    return reg.perItem() ? type.arrayType() : type;
  }

  static ClassDesc fieldType(Memory memory) {
    return memory instanceof Memory.Local
        ? Emitter.kind(memory.type()).upperBound().arrayType()
        : SEGMENT;
  }

  private void members(ClassBuilder type) {
    Set<Reg> fields = new LinkedHashSet<>();
    phases.forEach(phase -> fields.addAll(captured(phase)));
    for (Stmt statement : Stmt.flatten(program.body())) {
      statement.defines().stream().filter(Reg::perItem).forEach(fields::add);
    }
    type.withFlags(ACC_FINAL).withInterfaceSymbols(ClassDesc.of(JvmKernel.class.getName()));
    fields.forEach(reg -> type.withField(reg.toString(), fieldType(reg), ACC_PRIVATE));
    program.buffers().forEach(memory -> type.withField(memory.toString(), SEGMENT, ACC_PRIVATE));
    program
        .locals()
        .forEach(local -> type.withField(local.toString(), fieldType(local), ACC_PRIVATE));
    type.withMethodBody(INIT_NAME, MTD_void, ACC_PUBLIC, code -> constructor(code, fields));
    MethodTypeDesc run =
        MethodTypeDesc.of(CD_void, SEGMENT.arrayType(), CD_long.arrayType(), CD_int.arrayType());
    type.withMethodBody("run", run, ACC_PUBLIC, code -> new JvmEmitter(this, code).runMethod());
    for (Stmt phase : phases) {
      type.withMethodBody(
          methodOf(phase),
          MTD_void,
          ACC_PRIVATE,
          code -> new JvmEmitter(this, code).phaseMethod(phase));
    }
  }

  private void constructor(CodeBuilder code, Set<Reg> fields) {
    code.aload(0).invokespecial(CD_Object, INIT_NAME, MTD_void);
    for (Memory.Local local : program.locals()) {
      code.aload(0).loadConstant(local.size()).newarray(Emitter.kind(local.type()));
      code.putfield(self, local.toString(), fieldType(local));
    }
    for (Reg reg : fields) {
      if (reg.perItem()) {
        code.aload(0).loadConstant(program.groupSize()).newarray(Emitter.kind(reg.type()));
        code.putfield(self, reg.toString(), fieldType(reg));
      }
    }
    code.return_();
  }
}
