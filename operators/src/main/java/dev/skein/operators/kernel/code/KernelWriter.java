package dev.skein.operators.kernel.code;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;

/// Translates a [Shape] to a hidden class. Every slot is read into a local before the loop, which leaves C2 a plain
/// counted loop around calls that it inlines.
final class KernelWriter {
    private static final ClassDesc NAME = ClassDesc.of(Kernel.class.getPackageName(), "GeneratedKernel");
    private static final MethodTypeDesc RUN = MethodTypeDesc.of(
            CD_int, CD_Object.arrayType(), CD_long.arrayType(), CD_Object, CD_boolean.arrayType(), CD_int);
    private static final int REFERENCES = 1;
    private static final int NUMBERS = 2;
    private static final int TARGET = 3;
    private static final int MASK = 4;
    private static final int COUNT = 5;

    private final CodeBuilder code;
    private final Map<Scalar, Integer> locals = new HashMap<>();
    private final int row;
    private final int selected;

    private KernelWriter(CodeBuilder code) {
        this.code = code;
        row = code.allocateLocal(TypeKind.INT);
        selected = code.allocateLocal(TypeKind.INT);
    }

    static Kernel generate(Shape shape) {
        byte[] bytes = ClassFile.of()
                .build(
                        NAME,
                        type -> type.withFlags(ClassFile.ACC_FINAL | ClassFile.ACC_SUPER)
                                .withInterfaceSymbols(describe(Kernel.class))
                                .withMethodBody(INIT_NAME, MTD_void, 0, KernelWriter::writeConstructor)
                                .withMethodBody(
                                        "run", RUN, ClassFile.ACC_PUBLIC, code -> new KernelWriter(code).write(shape)));
        try {
            Class<?> kernel =
                    MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
            return kernel.asSubclass(Kernel.class).getDeclaredConstructor().newInstance();
        } catch (ReflectiveOperationException failure) {
            throw new LinkageError("Cannot load the kernel " + shape, failure);
        }
    }

    private static void writeConstructor(CodeBuilder code) {
        code.aload(0).invokespecial(CD_Object, INIT_NAME, MTD_void).return_();
    }

    private void write(Shape shape) {
        Class<?> stored =
                shape.sink() == Shape.Sink.SELECT ? int.class : shape.body().type();
        if (stored != void.class) {
            code.aload(TARGET).checkcast(describe(stored).arrayType()).astore(TARGET);
        }
        hoist(shape.body());
        Label test = code.newLabel();
        Label next = code.newLabel();
        Label done = code.newLabel();
        code.iconst_0().istore(selected).iconst_0().istore(row);
        code.labelBinding(test).iload(row).iload(COUNT).if_icmpge(done);
        if (shape.masked()) {
            code.aload(MASK).iload(row).baload().ifne(next);
        }
        if (shape.sink() == Shape.Sink.SELECT) {
            code.aload(TARGET).iload(selected).iload(row).iastore();
            push(shape.body());
            code.l2i().iload(selected).iadd().istore(selected);
        } else if (stored == void.class) {
            push(shape.body());
        } else {
            code.aload(TARGET).iload(row);
            push(shape.body());
            code.arrayStore(TypeKind.from(stored));
        }
        code.labelBinding(next).iinc(row, 1).goto_(test);
        code.labelBinding(done).iload(selected).ireturn();
    }

    private void hoist(Scalar scalar) {
        switch (scalar) {
            case Scalar.Invoke invoke -> invoke.arguments().forEach(this::hoist);
            case Scalar.Row _ -> locals.put(scalar, row);
            case Scalar.Element(int slot, Class<?> type) -> hoistReference(scalar, slot, type.arrayType());
            case Scalar.Reference(int slot, Class<?> type) -> hoistReference(scalar, slot, type);
            case Scalar.Parameter(int slot, Class<?> type) -> {
                code.aload(NUMBERS).loadConstant(slot).laload();
                if (type == double.class) {
                    code.invokestatic(
                            describe(Double.class), "longBitsToDouble", MethodTypeDesc.of(CD_double, CD_long));
                } else if (type != long.class) {
                    code.l2i();
                }
                keep(scalar, TypeKind.from(type).asLoadable());
            }
        }
    }

    private void hoistReference(Scalar scalar, int slot, Class<?> type) {
        if (!locals.containsKey(scalar)) {
            code.aload(REFERENCES).loadConstant(slot).aaload().checkcast(describe(type));
            keep(scalar, TypeKind.REFERENCE);
        }
    }

    private void keep(Scalar scalar, TypeKind kind) {
        int local = code.allocateLocal(kind);
        code.storeLocal(kind, local);
        locals.put(scalar, local);
    }

    private void push(Scalar scalar) {
        if (scalar instanceof Scalar.Invoke invoke) {
            invoke.arguments().forEach(this::push);
            call(invoke.method());
            return;
        }
        int local = locals.getOrDefault(scalar, -1);
        TypeKind kind = TypeKind.from(scalar.type());
        if (scalar instanceof Scalar.Element) {
            code.aload(local).iload(row).arrayLoad(kind);
        } else {
            code.loadLocal(kind.asLoadable(), local);
        }
    }

    private void call(Method method) {
        MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
        code.invokestatic(
                describe(method.getDeclaringClass()),
                method.getName(),
                MethodTypeDesc.ofDescriptor(type.descriptorString()));
        if (method.getReturnType() == boolean.class) {
            code.i2l();
        }
    }

    private static ClassDesc describe(Class<?> type) {
        return ClassDesc.ofDescriptor(type.descriptorString());
    }
}
