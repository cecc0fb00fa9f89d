package dev.skein.functions.define;

import static dev.skein.core.type.Type.BIGINT;
import static dev.skein.core.type.Type.VARCHAR;
import static dev.skein.functions.define.Implementation.Trait.CAN_FAIL;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.functions.FunctionRegistry;
import dev.skein.functions.Signature;
import dev.skein.functions.nested.Nested;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// What the families share in declaring and implementing their functions.
public final class Calls {
    private Calls() {}

    public static SkeinException invalid(String message) {
        return new SkeinException(ErrorCode.INVALID_INPUT, message);
    }

    public static SkeinException overflow(Type type) {
        return new SkeinException(ErrorCode.OVERFLOW, "Overflow: the result does not fit in " + type);
    }

    public static Expr text(String text) {
        return new Expr.Literal(Value.text(text), VARCHAR);
    }

    public static Expr integer(long value) {
        return new Expr.Literal(new Value.Int(value), BIGINT);
    }

    public static Signature returning(Signature proposed, Type result) {
        return new Signature(proposed.name(), proposed.parameters(), result);
    }

    /// The arguments, and after them some that the call left out.
    public static List<Expr> followedBy(Expr.Call call, Expr... more) {
        List<Expr> all = new ArrayList<>(call.arguments());
        all.addAll(List.of(more));
        return all;
    }

    /// Computes a call as a call of another function, whose arguments have exactly the types of one of its forms.
    public static Implementation rewritten(String function, Type result, Expr... arguments) {
        return FunctionRegistry.builtIn().implement(new Expr.Call(function, List.of(arguments), result));
    }

    /// For a function of any number of arguments of any type, whose work outweighs boxing them. It may fail.
    public static Implementation boxed(Expr.Call call, Function<List<Value>, Value> function) {
        int width = call.arguments().size();
        BatchFunction.Factory factory = _ -> {
            var buffer = new VectorBuffer();
            return batch -> {
                List<Value> results = new ArrayList<>(batch.rowCount());
                for (int row = 0; row < batch.rowCount(); row++) {
                    results.add(function.apply(batch.values(row, width)));
                }
                return buffer.of(call.type().layout(), results);
            };
        };
        return Implementation.overBatches(call.arguments(), factory).with(CAN_FAIL);
    }

    /// The elements of a constant list of text, none of which is NULL.
    public static List<String> constantTexts(@Nullable Value list, String what) {
        if (list instanceof Value.Bytes bytes) {
            List<Value> elements = Nested.values(Type.list(VARCHAR), bytes);
            if (!elements.isEmpty() && elements.stream().noneMatch(Value::isNull)) {
                return elements.stream().map(Value::toString).toList();
            }
        }
        throw new SkeinException(ErrorCode.BINDER, what + " must be a constant list, not empty and without NULLs");
    }

    /// The value of an expression that is a literal.
    public static @Nullable Value literal(Expr expression) {
        return expression instanceof Expr.Literal literal ? literal.value() : null;
    }
}
