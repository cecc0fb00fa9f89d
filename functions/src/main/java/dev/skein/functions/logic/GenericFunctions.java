package dev.skein.functions.logic;

import static dev.skein.core.type.Type.VARCHAR;
import static dev.skein.functions.define.Implementation.Trait.CAN_FAIL;
import static dev.skein.functions.define.Overload.ANY;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.functions.define.BatchFunction;
import dev.skein.functions.define.Calls;
import dev.skein.functions.define.Family;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Implementation.Trait;
import dev.skein.functions.define.Result;
import dev.skein.functions.text.Utf8;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/// Functions that raise and catch errors, and that make UUIDs.
public final class GenericFunctions {
    private static final Set<ErrorCode> CAUGHT =
            Set.of(ErrorCode.CONVERSION, ErrorCode.OVERFLOW, ErrorCode.INVALID_INPUT);

    private GenericFunctions() {}

    public static Family functions() {
        var family = new Family("Errors and identifiers", GenericFunctions.class);
        family.define("error", "Fails with a message")
                .custom(GenericFunctions::failing, Type.NULL, VARCHAR)
                .varying();
        family.define("try", "The value, or NULL where a conversion, an overflow or bad input makes it fail")
                .generic(
                        (call, _) -> Calls.returning(call, call.parameters().getFirst()),
                        GenericFunctions::trying,
                        ANY,
                        ANY);
        family.define("uuid uuidv4 gen_random_uuid", "A random UUID").method("randomUuid", Trait.VOLATILE, Type.UUID);
        family.define("uuid_extract_version", "The version of a UUID").method("version", Type.UINTEGER, Type.UUID);
        return family;
    }

    @SuppressWarnings("DoNotCallSuggester") // Kernels call it.
    public static long error(byte[] message, int start, int length) {
        throw Calls.invalid(Utf8.string(message, start, length));
    }

    public static void randomUuid(Result out) {
        var uuid = UUID.randomUUID();
        out.integer(uuid.getMostSignificantBits() ^ Long.MIN_VALUE, uuid.getLeastSignificantBits());
    }

    public static long version(long high, long low) {
        return (high >>> 12) & 15;
    }

    private static Implementation failing(Expr.Call call) {
        return Implementation.of(GenericFunctions.class, "error", call.arguments())
                .with(CAN_FAIL)
                .with(Trait.VOLATILE);
    }

    /// Runs the argument apart, on the columns that it reads.
    private static Implementation trying(Expr.Call call) {
        List<Expr> columns = new ArrayList<>();
        Expr body = renumber(call.arguments().getFirst(), columns);
        return Implementation.overBatches(
                columns, compiler -> new Attempt(compiler.compile(body), body, columns.size()));
    }

    private static Expr renumber(Expr expression, List<Expr> columns) {
        if (!(expression instanceof Expr.Column)) {
            return expression.mapChildren(child -> renumber(child, columns));
        }
        if (!columns.contains(expression)) {
            columns.add(expression);
        }
        return new Expr.Column(columns.indexOf(expression), expression.type());
    }

    /// Computes a whole batch, and only if that fails each row by itself.
    private static final class Attempt implements BatchFunction {
        private final BatchFunction body;
        private final Layout layout;
        private final VectorBuffer[] rowBuffers;
        private final VectorBuffer results = new VectorBuffer();

        Attempt(BatchFunction body, Expr expression, int width) {
            this.body = body;
            layout = expression.type().layout();
            rowBuffers = VectorBuffer.array(width);
        }

        @Override
        public Vector apply(Batch arguments) {
            Vector[] columns = new Vector[rowBuffers.length];
            Arrays.setAll(columns, arguments::column);
            Vector whole = attempt(Batch.of(arguments.rowCount(), columns));
            if (whole != null) {
                return whole;
            }
            List<Value> values = new ArrayList<>();
            for (int row = 0; row < arguments.rowCount(); row++) {
                int[] rows = {row};
                Vector[] single = new Vector[columns.length];
                Arrays.setAll(single, column -> columns[column].gather(rows, 1, rowBuffers[column]));
                Vector result = attempt(Batch.of(1, single));
                values.add(result == null ? Value.NULL : result.value(0));
            }
            return results.of(layout, values);
        }

        private @Nullable Vector attempt(Batch batch) {
            try {
                return body.apply(batch);
            } catch (SkeinException failure) {
                if (!CAUGHT.contains(failure.code())) {
                    throw failure;
                }
                return null;
            }
        }
    }
}
