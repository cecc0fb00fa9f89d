package dev.skein.planner.bind;

import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.planner.algebra.RelTypes;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Names;
import dev.skein.planner.syntax.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;

/// Binds `unnest` in an expression: that of a list to a [placeholder][ListExpansions], and that of a STRUCT to its
/// fields.
record UnnestBinder(ExpressionBinder expressions) {
    private static final Set<String> CLAUSES = Set.of("SELECT", "ORDER BY", "GROUP BY");

    /// `depth` is the number of levels, of lists and then of STRUCTs, to take apart.
    private record Options(long depth, boolean keepsParentNames) {}

    static boolean isUnnest(String function) {
        return function.equals("unnest") || function.equals("unlist");
    }

    RexNode value(Expression.Call call) {
        if (!isUnnest(call.name())) {
            Position position = call.position();
            Expression length = new Expression.Call(position, "array_length", call.arguments());
            return expressions.bind(
                    Rewrites.call("unnest", Rewrites.call("generate_series", Rewrites.number(position, 1), length)));
        }
        List<Output> columns = columns(call, "");
        if (columns.size() != 1 || !columns.getFirst().name().isEmpty()) {
            throw call.position().bindError("UNNEST of a STRUCT must be a whole item of a SELECT list");
        }
        return columns.getFirst().node();
    }

    /// One column named `name`, or one for each field.
    List<Output> columns(Expression.Call call, String name) {
        Position position = call.position();
        Clause clause = expressions.clause();
        if (!CLAUSES.contains(clause.name()) || !clause.parameters().isEmpty()) {
            throw position.bindError(
                    "UNNEST is not allowed in " + (clause.parameters().isEmpty() ? clause.name() : "a lambda"));
        }
        if (call.arguments().isEmpty()) {
            throw position.bindError("UNNEST takes a list or a STRUCT");
        }
        Options options = options(call);
        Operand operand = expressions.operand(call.arguments().getFirst());
        RexNode value = operand.type().equals(Type.NULL) ? Coercer.cast(operand, Type.list(Type.NULL)) : operand.node();
        Type.Kind kind = RelTypes.typeOf(value).kind();
        if (kind != Type.Kind.LIST && kind != Type.Kind.STRUCT) {
            throw position.bindError("UNNEST takes a list or a STRUCT, not " + operand.type());
        }
        if (ListExpansions.occursIn(value)) {
            throw position.bindError("UNNEST cannot be nested. Write unnest(x, recursive := true)");
        }
        long depth = options.depth;
        for (; depth > 0 && RelTypes.typeOf(value).kind() == Type.Kind.LIST; depth--) {
            value = ListExpansions.placeholder(value);
        }
        List<Output> columns = new ArrayList<>();
        addFields(new Output(name, value, position, null), "", new Options(depth, options.keepsParentNames), columns);
        return columns;
    }

    private void addFields(Output value, String prefix, Options options, List<Output> columns) {
        Type type = RelTypes.typeOf(value.node());
        expressions.binding().budget().countExpression(value.position());
        if (options.depth == 0 || type.kind() != Type.Kind.STRUCT) {
            columns.add(value);
            return;
        }
        for (int field = 0; field < type.children().size(); field++) {
            String name = prefix
                    + (type.isTuple() ? "element" + (field + 1) : type.names().get(field));
            addFields(
                    new Output(name, NestedBinder.fieldAt(value.node(), field), value.position(), null),
                    options.keepsParentNames ? name + "." : "",
                    new Options(options.depth - 1, options.keepsParentNames),
                    columns);
        }
    }

    private Options options(Expression.Call call) {
        long depth = 1;
        boolean keepsParentNames = false;
        for (Expression argument : call.arguments().subList(1, call.arguments().size())) {
            Expression value = argument instanceof Expression.Named named ? named.value() : argument;
            switch (argument instanceof Expression.Named named ? Names.key(named.name()) : "") {
                case "recursive" -> depth = constant(value, Type.BOOLEAN) == 0 ? depth : Long.MAX_VALUE;
                case "max_depth" -> depth = constant(value, Type.UINTEGER);
                case "keep_parent_names" -> keepsParentNames = constant(value, Type.BOOLEAN) != 0;
                default ->
                    throw argument.position()
                            .bindError(
                                    "UNNEST takes one value, and the options recursive, max_depth and keep_parent_names");
            }
        }
        if (depth == 0) {
            throw call.position().bindError("The max_depth of UNNEST cannot be 0");
        }
        return new Options(depth, keepsParentNames);
    }

    private long constant(Expression option, Type type) {
        if (Constants.require(option, type, "an option of UNNEST", expressions.environment())
                instanceof Value.Int(long value)) {
            return value;
        }
        throw option.position().bindError("An option of UNNEST cannot be NULL");
    }
}
