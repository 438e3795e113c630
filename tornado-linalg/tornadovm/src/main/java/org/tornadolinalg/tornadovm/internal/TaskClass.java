package org.tornadolinalg.tornadovm.internal;

import static java.lang.classfile.ClassFile.ACC_PRIVATE;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandleInfo;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.tornadolinalg.DType;
import org.tornadolinalg.KernelException;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.common.TornadoFunctions;

/** A kernel as a class that TornadoVM takes for a method reference. */
final class TaskClass {
  private static final String NAME = Generated.class.getName();
  private static final String INTERNAL_NAME = NAME.replace('.', '/');
  private static final ClassDesc SELF = ClassDesc.of(NAME);

  private final TaskLayout layout;
  private final MethodTypeDesc signature;
  private final MethodTypeDesc erased;
  private final String taskInterface;
  private final byte[] bytes;

  TaskClass(TaskLayout layout) {
    this.layout = layout;
    List<ClassDesc> parameters =
        new ArrayList<>(List.of(TaskEmitter.CONTEXT, NativeArrays.classOf(DType.I32)));
    layout.numberTypes().forEach(type -> parameters.add(NativeArrays.classOf(type)));
    layout.slotTypes().forEach(type -> parameters.add(NativeArrays.classOf(type)));
    signature = MethodTypeDesc.of(CD_void, parameters);
    erased = MethodTypeDesc.of(CD_void, Collections.nCopies(parameters.size(), CD_Object));
    taskInterface = TornadoFunctions.class.getName() + "$Task" + parameters.size();
    bytes = ClassFile.of().build(SELF, this::members);
  }

  TaskLayout layout() {
    return layout;
  }

  byte[] bytes() {
    return bytes;
  }

  /** The suffix keeps a kernel from being named after an OpenCL built-in, such as dot. */
  String entryPoint() {
    return layout.program().name() + "_kernel";
  }

  /** Returns the task that calls the kernel on the given arguments. */
  TaskPackage task(LoadedTasks classes, String id, List<Object> arguments) {
    try {
      List<Object> all = new ArrayList<>(List.of(id, classes.instance(bytes)));
      all.addAll(arguments);
      for (Constructor<?> constructor : TaskPackage.class.getConstructors()) {
        if (constructor.getParameterCount() == all.size()) {
          return (TaskPackage) constructor.newInstance(all.toArray());
        }
      }
      throw new KernelException(entryPoint() + " has more arguments than a task takes");
    } catch (ReflectiveOperationException | LinkageError e) {
      throw new KernelException(entryPoint() + " could not be loaded: " + e, e);
    }
  }

  private void members(ClassBuilder type) {
    type.withFlags(ACC_PUBLIC).withInterfaceSymbols(ClassDesc.of(taskInterface));
    // First in the class: TornadoVM 5 reads the call's constant-pool index as one byte.
    type.withMethodBody("apply", erased, ACC_PUBLIC, this::apply);
    type.withMethodBody(
        INIT_NAME,
        MTD_void,
        ACC_PUBLIC,
        code -> code.aload(0).invokespecial(CD_Object, INIT_NAME, MTD_void).return_());
    type.withMethodBody(
        "writeReplace", MethodTypeDesc.of(CD_Object), ACC_PRIVATE, this::writeReplace);
    type.withMethodBody(entryPoint(), signature, ACC_PUBLIC | ACC_STATIC, this::kernel);
  }

  private void apply(CodeBuilder code) {
    for (int p = 0; p < signature.parameterCount(); p++) {
      code.aload(p + 1).checkcast(signature.parameterType(p));
    }
    code.invokestatic(SELF, entryPoint(), signature).return_();
  }

  /** TornadoVM 6 finds the kernel as it would a serialisable lambda's. */
  private void writeReplace(CodeBuilder code) {
    ClassDesc lambda = ClassDesc.of("java.lang.invoke.SerializedLambda");
    code.new_(lambda).dup().loadConstant(SELF);
    code.loadConstant(taskInterface.replace('.', '/'))
        .loadConstant("apply")
        .loadConstant(erased.descriptorString());
    code.loadConstant(MethodHandleInfo.REF_invokeStatic)
        .loadConstant(INTERNAL_NAME)
        .loadConstant(entryPoint());
    code.loadConstant(signature.descriptorString()).dup().iconst_0().anewarray(CD_Object);
    List<ClassDesc> parameters =
        new ArrayList<>(List.of(CD_Class, CD_String, CD_String, CD_String, CD_int));
    parameters.addAll(List.of(CD_String, CD_String, CD_String, CD_String, CD_Object.arrayType()));
    code.invokespecial(lambda, INIT_NAME, MethodTypeDesc.of(CD_void, parameters)).areturn();
  }

  private void kernel(CodeBuilder code) {
    // TornadoVM names the kernel's parameters after this table.
    for (int p = 0; p < signature.parameterCount(); p++) {
      code.localVariable(
          p, "arg" + p, signature.parameterType(p), code.startLabel(), code.endLabel());
    }
    new TaskEmitter(layout, code, signature.parameterCount()).method();
  }
}
