package dev.skein.operators.kernel.code;

import static java.util.stream.Collectors.joining;

/// A whole kernel: one loop over the rows. Equal shapes share one class.
///
/// @param masked whether the loop skips the rows of a mask
public record Shape(Scalar body, Sink sink, boolean masked) {
    public enum Sink {
        /// Stores the body's value, unless it is `void`, in the target array.
        STORE,
        /// Writes the rows for which the body is 1 to the target, an `int[]`, without branching.
        SELECT
    }

    /// The loop as EXPLAIN shows it.
    @Override
    public String toString() {
        String value = print(body);
        String statement = switch (sink) {
            case STORE -> body.type() == void.class ? value : "out[i] = " + value;
            case SELECT -> "select i if " + value;
        };
        return (masked ? "for i not null: " : "for i: ") + statement;
    }

    private static String print(Scalar scalar) {
        return switch (scalar) {
            case Scalar.Element element -> "v" + element.slot() + "[i]";
            case Scalar.Reference reference -> "v" + reference.slot();
            case Scalar.Parameter parameter -> "$" + parameter.slot();
            case Scalar.Row _ -> "i";
            case Scalar.Invoke invoke ->
                invoke.method().getName()
                        + invoke.arguments().stream().map(Shape::print).collect(joining(", ", "(", ")"));
        };
    }
}
