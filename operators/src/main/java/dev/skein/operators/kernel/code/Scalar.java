package dev.skein.operators.kernel.code;

import java.lang.reflect.Method;
import java.util.List;

/// What a kernel computes for one row. It names only slots of a [Frame], never their contents, so one kernel serves
/// every literal, and no text of a query reaches generated code.
public sealed interface Scalar {
    Class<?> type();

    /// The current row's element of the array in a reference slot.
    record Element(int slot, Class<?> type) implements Scalar {}

    /// The object in a reference slot.
    record Reference(int slot, Class<?> type) implements Scalar {}

    /// The primitive in a number slot.
    record Parameter(int slot, Class<?> type) implements Scalar {}

    /// The index of the current row.
    record Row() implements Scalar {
        @Override
        public Class<?> type() {
            return int.class;
        }
    }

    /// A call of a static method. A `boolean` result becomes the `long` 0 or 1.
    record Invoke(Method method, List<Scalar> arguments) implements Scalar {
        public Invoke {
            Class<?>[] parameters = method.getParameterTypes();
            boolean fits = parameters.length == arguments.size();
            for (int i = 0; fits && i < parameters.length; i++) {
                fits = parameters[i] == arguments.get(i).type();
            }
            if (!fits) {
                throw new IllegalArgumentException(method + " does not take " + arguments);
            }
        }

        @Override
        public Class<?> type() {
            return method.getReturnType() == boolean.class ? long.class : method.getReturnType();
        }
    }
}
