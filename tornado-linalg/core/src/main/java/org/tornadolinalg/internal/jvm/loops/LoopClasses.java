package org.tornadolinalg.internal.jvm.loops;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.tornadolinalg.LinalgException;

/** Turns one form of a loop into a class of its own, which HotSpot profiles and compiles apart. */
final class LoopClasses {
  /**
   * HotSpot inlines no method of more bytes than this. Inlined into a large caller, vector code may
   * pass the compiler's limits, and then keeps its vectors on the heap.
   */
  private static final int LARGEST_INLINED = 325;

  /** Making stack maps would keep the compiler busy just when the loops need it. */
  private static final int WITHOUT_STACK_MAPS = ClassFile.JAVA_5_VERSION;

  private static final ClassDesc IDLING = ClassDesc.of(Idling.class.getName());

  /** What every generated class can do besides. */
  interface Idling {
    /** Calls the loop with no data. That costs nothing, and counts towards its compilation. */
    void idle();
  }

  private LoopClasses() {}

  static <T> T generate(Loop<T> loop, Class<T> type, boolean single, int lanes) {
    Method method = type.getDeclaredMethods()[0];
    List<ClassDesc> parameters = new ArrayList<>();
    for (Class<?> parameter : method.getParameterTypes()) {
      parameters.add(ClassDesc.ofDescriptor(parameter.descriptorString()));
    }
    MethodTypeDesc signature = MethodTypeDesc.of(CD_void, parameters);
    String name = loop.getClass().getName() + (single ? "Floats" : "Doubles") + lanes;
    ClassDesc self = ClassDesc.of(name);
    byte[] bytes =
        ClassFile.of(ClassFile.StackMapsOption.DROP_STACK_MAPS)
            .build(
                self,
                builder ->
                    builder
                        .withVersion(WITHOUT_STACK_MAPS, 0)
                        .withFlags(ACC_FINAL)
                        .withInterfaceSymbols(ClassDesc.of(type.getName()), IDLING)
                        .withMethodBody(INIT_NAME, MTD_void, ACC_PUBLIC, LoopClasses::construct)
                        .withMethodBody(
                            "idle", MTD_void, ACC_PUBLIC, code -> idle(code, self, signature))
                        .withMethodBody(
                            "run",
                            signature,
                            ACC_PUBLIC,
                            code ->
                                run(
                                    loop,
                                    new LoopCode(code, signature, single, lanes),
                                    signature)));
    try {
      Class<?> generated = MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
      return type.cast(generated.getDeclaredConstructor().newInstance());
    } catch (ReflectiveOperationException e) {
      throw new LinalgException("cannot define " + name, e);
    }
  }

  private static void run(Loop<?> loop, LoopCode k, MethodTypeDesc signature) {
    int data = 0;
    while (signature.parameterType(data).isPrimitive()) {
      data++;
    }
    Label given = k.code.newLabel();
    k.code.aload(k.code.parameterSlot(data)).ifnonnull(given).return_().labelBinding(given);
    loop.write(k);
    for (int i = 0; i < LARGEST_INLINED; i++) {
      k.code.nop();
    }
    k.code.return_();
  }

  private static void idle(CodeBuilder code, ClassDesc self, MethodTypeDesc signature) {
    code.aload(0);
    for (ClassDesc parameter : signature.parameterList()) {
      if (parameter.isPrimitive()) {
        code.iconst_0().conversion(TypeKind.INT, TypeKind.from(parameter));
      } else {
        code.aconst_null();
      }
    }
    code.invokevirtual(self, "run", signature).return_();
  }

  private static void construct(CodeBuilder code) {
    code.aload(0).invokespecial(CD_Object, INIT_NAME, MTD_void).return_();
  }
}
