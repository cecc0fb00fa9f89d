package dev.skein.core.plan;

import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/// A typed scalar expression over the columns of one batch. Every coercion is an explicit [Cast].
public sealed interface Expr {
    Type type();

    record Column(int index, Type type) implements Expr {}

    record Literal(Value value, Type type) implements Expr {}

    /// A function or operator (`+`, `not`, `like`, …) under the name and types that the registry resolved it to.
    record Call(String function, List<Expr> arguments, Type type) implements Expr {}

    /// A value that does not convert is an error or, with `orNull`, NULL.
    record Cast(Expr argument, Type type, boolean orNull) implements Expr {}

    /// An expression of type BOOLEAN, in three-valued logic.
    sealed interface Condition extends Expr {
        @Override
        default Type type() {
            return Type.BOOLEAN;
        }
    }

    /// Both sides have the same type. NaN equals itself and is the largest double; -0.0 equals 0.0.
    record Compare(Comparison comparison, Expr left, Expr right) implements Condition {
        /// The same test with its sides exchanged.
        public Compare mirrored() {
            return new Compare(comparison.mirrored(), /* left= */ right, /* right= */ left);
        }
    }

    record IsNull(Expr argument) implements Condition {}

    /// Membership in a list of constants of the argument's type, which may hold NULL.
    record In(Expr argument, List<Value> values) implements Condition {}

    /// A term cannot fail on a row for which an earlier one is false.
    record And(List<Expr> terms) implements Condition {}

    /// A term cannot fail on a row for which an earlier one is true.
    record Or(List<Expr> terms) implements Condition {}

    /// Conditions and results alternate, and the ELSE result comes last. A part cannot fail on a row that does not
    /// reach it.
    record Case(List<Expr> parts, Type type) implements Expr {}

    /// An argument cannot fail on a row for which an earlier one is not NULL.
    record Coalesce(List<Expr> arguments, Type type) implements Expr {}

    /// A lambda, applied to the elements of the list that is the first argument. `body` is no child, and has columns of
    /// its own: an element, its place from 1, and then the other arguments.
    record Apply(Traversal traversal, Expr body, List<Expr> arguments, Type type) implements Expr {
        public static final int ELEMENT = 0;
        public static final int PLACE = 1;
        /// In a FOLD or REDUCE, the body's last result stands in for the second argument.
        public static final int RUNNING = 2;
    }

    enum Traversal {
        TRANSFORM,
        FILTER,
        /// The body is a `row` of an aggregate function's name, its filter and its arguments.
        AGGREGATE,
        /// Starts from the second argument.
        FOLD,
        /// Starts from the first element, and ignores the second argument.
        REDUCE
    }

    default List<Expr> children() {
        return switch (this) {
            case Column _, Literal _ -> List.of();
            case Call call -> call.arguments;
            case Apply apply -> apply.arguments;
            case Cast cast -> List.of(cast.argument);
            case Compare compare -> List.of(compare.left, compare.right);
            case IsNull isNull -> List.of(isNull.argument);
            case In in -> List.of(in.argument);
            case And and -> and.terms;
            case Or or -> or.terms;
            case Case choice -> choice.parts;
            case Coalesce coalesce -> coalesce.arguments;
        };
    }

    default Expr mapChildren(UnaryOperator<Expr> change) {
        List<Expr> changed = new ArrayList<>();
        for (Expr child : children()) {
            changed.add(change.apply(child));
        }
        List<Expr> children = List.copyOf(changed);
        return switch (this) {
            case Column _, Literal _ -> this;
            case Call call -> new Call(call.function, children, call.type);
            case Apply apply -> new Apply(apply.traversal, apply.body, children, apply.type);
            case Cast cast -> new Cast(children.getFirst(), cast.type, cast.orNull);
            case Compare compare -> new Compare(compare.comparison, children.getFirst(), children.getLast());
            case IsNull _ -> new IsNull(children.getFirst());
            case In in -> new In(children.getFirst(), in.values);
            case And _ -> new And(children);
            case Or _ -> new Or(children);
            case Case choice -> new Case(children, choice.type);
            case Coalesce coalesce -> new Coalesce(children, coalesce.type);
        };
    }

    default Expr mapColumns(IntUnaryOperator change) {
        return this instanceof Column(int index, Type type)
                ? new Column(change.applyAsInt(index), type)
                : mapChildren(child -> child.mapColumns(change));
    }

    /// The columns that the expression reads, with repeats.
    default IntStream columns() {
        return this instanceof Column column
                ? IntStream.of(column.index)
                : children().stream().flatMapToInt(Expr::columns);
    }
}
