package dev.skein.planner.syntax;

import dev.skein.core.plan.Comparison;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A scalar expression, before names and types are resolved.
public sealed interface Expression {
    Position position();

    /// `text` is a number with its sign, a string's content, `true`, `false` or `NULL`.
    record Literal(Position position, LiteralKind kind, String text) implements Expression {}

    enum LiteralKind {
        NUMBER,
        STRING,
        BOOLEAN,
        NULL
    }

    /// `name` is a number from 1, also for `?`, or the word after `$`.
    record Parameter(Position position, String name) implements Expression {}

    /// A name and its qualifiers.
    record Column(Position position, List<String> parts) implements Expression {
        public String name() {
            return parts.getLast();
        }
    }

    /// A scalar or aggregate function, also one with a syntax of its own such as EXTRACT. `name` is in lower case.
    /// `count(*)` has no arguments.
    record Call(
            Position position,
            String name,
            List<Expression> arguments,
            boolean distinct,
            @Nullable Expression filter) implements Expression {
        public Call(Position position, String name, List<Expression> arguments) {
            this(position, name, arguments, false, null);
        }

        public Call withArguments(List<Expression> others) {
            return new Call(position, name, others, distinct, filter);
        }

        public Call withFilter(Expression condition) {
            return new Call(position, name, arguments, distinct, condition);
        }
    }

    /// `column.f(…)`, which keeps that spelling in a column's name. The column is the call's first argument.
    record Chained(Position position, Call call) implements Expression {}

    /// The argument `name := value`.
    record Named(Position position, String name, Expression value) implements Expression {}

    /// `#number`: a column of the FROM clause, counted from 1.
    record Positional(Position position, int number) implements Expression {}

    /// A star that is not the whole of an item of a SELECT list.
    record Star(Position position, SelectItem.Star star) implements Expression {}

    /// `COLUMNS(selector)`, or `COLUMNS(lambda parameter: selector)`. `*COLUMNS(…)` is a call of `unpack` on it.
    record Columns(Position position, @Nullable String parameter, Expression selector) implements Expression {}

    /// An aggregate that sees its rows in an order of its own.
    record OrderedCall(Position position, Call call, List<Query.SortItem> order, boolean withinGroup)
            implements Expression {}

    /// A window function. `order` is the ORDER BY among its arguments.
    record Window(Position position, Call call, List<Query.SortItem> order, boolean ignoreNulls, Over over)
            implements Expression {}

    /// The syntax of nested values that is not a plain call.
    sealed interface Nested extends Expression {}

    record Lambda(Position position, List<String> parameters, Expression body) implements Nested {}

    /// `ARRAY[a, b]`.
    record ArrayLiteral(Position position, List<Expression> elements) implements Nested {}

    /// `ARRAY(query)`.
    record ArrayQuery(Position position, Query query) implements Nested {}

    record Subscript(Position position, Expression value, Expression index) implements Nested {}

    record Slice(
            Position position,
            Expression value,
            @Nullable Expression first,
            @Nullable Expression last,
            @Nullable Expression step)
            implements Nested {}

    /// A field of something other than a column. That of a column is a further part of a [Column].
    record Field(Position position, Expression value, String name) implements Nested {}

    /// As [Any], over the elements of a list.
    record AnyElement(Position position, Comparison comparison, Expression argument, Expression list)
            implements Nested {}

    /// A prefix or infix operator that is a function, such as `+` or `||`.
    record Operator(Position position, String symbol, List<Expression> operands) implements Expression {}

    record Compare(Position position, Comparison comparison, Expression left, Expression right) implements Expression {}

    record And(Position position, List<Expression> terms) implements Expression {}

    record Or(Position position, List<Expression> terms) implements Expression {}

    record Not(Position position, Expression condition) implements Expression {}

    record IsNull(Position position, Expression argument, boolean negated) implements Expression {}

    record Between(Position position, Expression argument, Expression low, Expression high) implements Expression {}

    record Like(
            Position position,
            Expression text,
            Expression pattern,
            @Nullable Expression escape,
            boolean ignoreCase,
            boolean negated)
            implements Expression {}

    record InList(Position position, Expression argument, List<Expression> values) implements Expression {}

    /// `argument comparison ANY (query)`. IN is `= ANY`, and ALL is the negation of ANY with the opposite comparison.
    record Any(Position position, Comparison comparison, Expression argument, Query query) implements Expression {}

    record Exists(Position position, Query query) implements Expression {}

    record Subquery(Position position, Query query) implements Expression {}

    /// With an `operand`, each branch's test is a value to compare it with.
    record Case(
            Position position,
            @Nullable Expression operand,
            List<Branch> branches,
            @Nullable Expression otherwise) implements Expression {
        public Expression condition(Branch branch) {
            return operand == null
                    ? branch.test
                    : new Compare(branch.test.position(), Comparison.EQUAL, operand, branch.test);
        }
    }

    record Branch(Expression test, Expression result) {}

    /// Also a typed literal such as `DATE '2000-01-01'`.
    record Cast(Position position, Expression argument, TypeName type, boolean orNull) implements Expression {}

    /// `name` has one space between its words.
    ///
    /// @param members the types in `STRUCT(…)` or `MAP(…)`; a list type is named [#LIST] and has one
    /// @param fields the members' names, if they have any
    record TypeName(
            Position position, String name, List<Integer> parameters, List<TypeName> members, List<String> fields) {
        public static final String LIST = "[]";

        public TypeName(Position position, String name, List<Integer> parameters) {
            this(position, name, parameters, List.of(), List.of());
        }
    }
}
