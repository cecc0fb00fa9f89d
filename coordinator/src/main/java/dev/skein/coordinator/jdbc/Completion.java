package dev.skein.coordinator.jdbc;

import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.INIT_NAME;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.sql.SQLException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Makes instances of an abstract class with one constructor, through a generated subclass in which every method that
/// the class leaves out is refused by name. Unlike a proxy, it adds nothing to the cost of the other methods.
final class Completion<T> {
    private final Constructor<? extends T> constructor;

    Completion(Class<T> partial) {
        this(partial, _ -> null);
    }

    /// `answers` gives the constant that a left-out method returns, or null to refuse it.
    Completion(Class<T> partial, Function<Method, @Nullable ConstantDesc> answers) {
        Class<?>[] parameters = partial.getDeclaredConstructors()[0].getParameterTypes();
        MethodTypeDesc initializer = describe(void.class, parameters);
        byte[] subclass = ClassFile.of().build(ClassDesc.of(partial.getName() + "Completed"), type -> {
            type.withFlags(ClassFile.ACC_FINAL).withSuperclass(describe(partial));
            type.withMethodBody(INIT_NAME, initializer, 0, code -> {
                code.aload(0);
                for (int index = 0; index < parameters.length; index++) {
                    code.loadLocal(TypeKind.from(parameters[index]), code.parameterSlot(index));
                }
                code.invokespecial(describe(partial), INIT_NAME, initializer).return_();
            });
            for (Method method : partial.getMethods()) {
                if (Modifier.isAbstract(method.getModifiers())) {
                    type.withMethodBody(
                            method.getName(),
                            describe(method.getReturnType(), method.getParameterTypes()),
                            ClassFile.ACC_PUBLIC,
                            code -> write(code, method, answers.apply(method)));
                }
            }
        });
        try {
            constructor = MethodHandles.lookup()
                    .defineClass(subclass)
                    .asSubclass(partial)
                    .getDeclaredConstructor(parameters);
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("Cannot complete " + partial, impossible);
        }
    }

    T create(@Nullable Object... arguments) {
        try {
            return constructor.newInstance(arguments);
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("Cannot call " + constructor, impossible);
        }
    }

    private static void write(CodeBuilder code, Method method, @Nullable ConstantDesc answer) {
        if (answer != null) {
            code.loadConstant(answer).return_(TypeKind.from(method.getReturnType()));
            return;
        }
        code.loadConstant(method.getDeclaringClass().getSimpleName() + "." + method.getName())
                .invokestatic(
                        describe(Errors.class),
                        "unsupported",
                        MethodTypeDesc.of(describe(SQLException.class), CD_String))
                .athrow();
    }

    private static ClassDesc describe(Class<?> type) {
        return type.describeConstable().orElseThrow();
    }

    private static MethodTypeDesc describe(Class<?> result, Class<?>[] parameters) {
        return MethodType.methodType(result, parameters).describeConstable().orElseThrow();
    }
}
