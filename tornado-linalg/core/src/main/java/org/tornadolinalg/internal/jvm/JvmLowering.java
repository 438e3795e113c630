package org.tornadolinalg.internal.jvm;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_PRIVATE;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.MethodModel;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.internal.kernel.lower.Emitter;
import org.tornadolinalg.internal.kernel.tree.Memory;
import org.tornadolinalg.internal.kernel.tree.Program;
import org.tornadolinalg.internal.kernel.tree.Reg;
import org.tornadolinalg.internal.kernel.tree.Stmt;

/**
 * Lowers a kernel to a {@link JvmKernel}. Each phase is a method of its own, since HotSpot never
 * compiles one over 8,000 bytes; what crosses between the methods lives in fields. If a method is
 * still too long, the kernel is lowered again as an {@link Outline}.
 *
 * <p>This package prefers loops to streams: a program's first call waits for each lambda's class.
 */
final class JvmLowering {
  /** A phase takes whether it is to run, or was called only to be {@link JvmKernel#idle}. */
  static final MethodTypeDesc PHASE = MethodTypeDesc.of(CD_void, CD_boolean);

  private static final int LONGEST_COMPILED = 8000;

  private final Program program;
  private final Access access;
  private final ClassDesc self;
  private final List<Stmt> phases = new ArrayList<>();
  private final IdentityHashMap<Stmt, Set<Reg>> captured = new IdentityHashMap<>();

  /** The registers that cross between methods. */
  private final Set<Reg> fields = new LinkedHashSet<>();

  private @Nullable Outline outline;

  JvmLowering(Program program, Access access) {
    this.access = access;
    this.program = program;
    self = ClassDesc.of(JvmKernel.class.getPackageName(), "Kernel_" + program.name());
    for (Stmt statement : Stmt.flatten(program.body())) {
      if (statement instanceof Stmt.Phase) {
        phases.add(statement);
        captured.put(statement, takenFromOutside(statement));
        fields.addAll(captured(statement));
      } else if (statement instanceof Stmt.Let let && let.target().perItem()) {
        fields.add(let.target());
      }
    }
  }

  Program program() {
    return program;
  }

  Access access() {
    return access;
  }

  ClassDesc self() {
    return self;
  }

  byte[] classFile() {
    byte[] plain = ClassFile.of().build(self, this::members);
    if (plain.length <= LONGEST_COMPILED || !hasLongMethod(plain)) {
      return plain;
    }
    outline = new Outline(program);
    return ClassFile.of().build(self, this::members);
  }

  private static boolean hasLongMethod(byte[] classFile) {
    for (MethodModel method : ClassFile.of().parse(classFile).methods()) {
      if (method.findAttribute(Attributes.code()).orElseThrow().codeLength() > LONGEST_COMPILED) {
        return true;
      }
    }
    return false;
  }

  boolean isOutlined() {
    return outline != null;
  }

  Outline outline() {
    return Objects.requireNonNull(outline);
  }

  List<Stmt> phases() {
    return phases;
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
    return Objects.requireNonNull(captured.get(phase));
  }

  private Set<Reg> takenFromOutside(Stmt phase) {
    Set<Reg> used = new LinkedHashSet<>();
    Set<Reg> own = new HashSet<>(program.constants().keySet());
    own.add(program.indices().getLast());
    for (Stmt statement : Stmt.flatten(phase.body())) {
      used.addAll(statement.uses());
      own.addAll(statement.defines());
    }
    used.removeAll(own);
    return used;
  }

  static ClassDesc fieldType(Reg reg) {
    ClassDesc type = Emitter.kind(reg.type()).upperBound();
    return reg.perItem() ? type.arrayType() : type;
  }

  ClassDesc fieldType(Memory memory) {
    return memory instanceof Memory.Local
        ? Emitter.kind(memory.type()).upperBound().arrayType()
        : access.viewType(memory.type());
  }

  private void members(ClassBuilder type) {
    type.withFlags(ACC_FINAL).withInterfaceSymbols(ClassDesc.of(JvmKernel.class.getName()));
    for (Reg reg : fields) {
      type.withField(reg.toString(), fieldType(reg), ACC_PRIVATE);
    }
    for (Memory memory : program.buffers()) {
      type.withField(memory.toString(), fieldType(memory), ACC_PRIVATE);
    }
    for (Memory memory : program.locals()) {
      type.withField(memory.toString(), fieldType(memory), ACC_PRIVATE);
    }
    type.withMethodBody(INIT_NAME, MTD_void, ACC_PUBLIC, this::constructor);
    MethodTypeDesc run =
        MethodTypeDesc.of(CD_void, CD_Object.arrayType(), CD_long.arrayType(), CD_int.arrayType());
    type.withMethodBody(
        "run",
        run,
        ACC_PUBLIC,
        code ->
            (program.isGrouped() ? new GroupEmitter(this, code) : new ElementEmitter(this, code))
                .runMethod());
    for (Stmt phase : phases) {
      type.withMethodBody(
          methodOf(phase),
          PHASE,
          ACC_PRIVATE,
          code -> new GroupEmitter(this, code).phaseMethod(phase));
    }
    if (outline != null) {
      outlinedMembers(type, outline);
    }
  }

  private void outlinedMembers(ClassBuilder type, Outline written) {
    for (Outline.Part part : written.parts) {
      type.withMethodBody(
          part.name(),
          MTD_void,
          ACC_PRIVATE,
          code -> new GroupEmitter(this, code).partMethod(part));
    }
    type.withField(JvmEmitter.ARGUMENTS_FIELD, CD_long.arrayType(), ACC_PRIVATE);
    for (Reg reg : written.fields) {
      type.withField(Outline.fieldOf(reg), Emitter.kind(reg.type()).upperBound(), ACC_PRIVATE);
    }
  }

  private void constructor(CodeBuilder code) {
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
