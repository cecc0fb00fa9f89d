package dev.skein.planner.bind;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Names;
import dev.skein.planner.syntax.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.jspecify.annotations.Nullable;

/// Resolves a name: to a column of the FROM clause, else to an alias, else likewise in each enclosing query.
record ColumnBinder(Environment environment, Scope scope, Clause clause) implements Environment.Outer {
    Operand bind(Expression.Column reference) {
        Operand found = local(reference);
        if (found != null) {
            return found;
        }
        RexNode outer = environment.outer().correlate(reference);
        if (outer != null) {
            return new Operand(outer, false, reference.position());
        }
        if (reference.parts().size() == 1
                && SessionFunctions.keyword(Names.key(reference.name()), environment.binding())
                        instanceof RexNode value) {
            return new Operand(value, false, reference.position());
        }
        throw unknown(reference);
    }

    @Override
    public @Nullable RexNode correlate(Expression.Column reference) {
        Operand found = local(reference);
        if (found == null) {
            return environment.outer().correlate(reference);
        }
        if (Windows.occurIn(found.node())) {
            throw reference
                    .position()
                    .unsupported(
                            "A subquery that uses the alias of a window function",
                            "Compute the alias in a derived table");
        }
        return forSubquery(found.node(), reference);
    }

    @Override
    public RexNode aggregate(Expression call) {
        return forSubquery(new ExpressionBinder(environment, scope, clause).bind(call), call);
    }

    private RexNode forSubquery(RexNode value, Expression reference) {
        return value.accept(new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef column) {
                return column.getIndex() >= scope.width()
                        ? scope.readAggregateFromSubquery(column)
                        : scope.readFromSubquery(column.getIndex(), reference.position());
            }

            @Override
            public RexNode visitSubQuery(RexSubQuery subquery) {
                throw refuse();
            }

            @Override
            public RexNode visitCall(RexCall call) {
                if (ListExpansions.isPlaceholder(call)) {
                    throw refuse();
                }
                return super.visitCall(call);
            }

            private SkeinException refuse() {
                return reference
                        .position()
                        .unsupported(
                                "A subquery that uses the alias of an UNNEST or a subquery",
                                "Compute the alias in a derived table");
            }
        });
    }

    @Override
    public List<Scope> scopes() {
        List<Scope> scopes = new ArrayList<>(List.of(scope));
        scopes.addAll(environment.outer().scopes());
        return scopes;
    }

    private @Nullable Operand local(Expression.Column reference) {
        StructNames names = new StructNames(new ExpressionBinder(environment, scope, clause));
        Operand found = names.parameter(reference);
        found = found != null ? found : plain(reference);
        return found != null ? found : names.resolve(reference);
    }

    /// A column or an alias. An alias is bound anew at each use, under the rules of the clause that uses it.
    @Nullable
    Operand plain(Expression.Column reference) {
        Scope.Column column = scope.find(reference);
        Position position = reference.position();
        Operand read = column == null ? null : new Operand(scope.read(column, position), false, position);
        if (reference.parts().size() > 1 || (read != null && clause.beatsAlias().test(read.node()))) {
            return read;
        }
        int index = clause.aliasIndex(reference.name());
        if (index < 0) {
            return read;
        }
        Clause earlier =
                Clause.of(clause.name(), clause.grouping(), clause.items().subList(0, index));
        return new ExpressionBinder(environment, scope, earlier)
                .again(Objects.requireNonNull(clause.items().get(index).aliased()));
    }

    private SkeinException unknown(Expression.Column reference) {
        Position position = reference.position();
        List<Scope.Column> columns =
                scopes().stream().flatMap(visible -> visible.columns().stream()).toList();
        List<String> parts = reference.parts();
        if (parts.size() > 1) {
            String table = parts.get(parts.size() - 2);
            scopes().forEach(visible -> visible.requireNoStruct(parts.subList(0, parts.size() - 1)));
            List<String> names = columns.stream()
                    .filter(column -> column.isIn(table))
                    .map(Scope.Column::name)
                    .toList();
            return names.isEmpty() ? unknownTable(position, table, columns) : unknownColumn(reference, names);
        }
        if (columns.stream().anyMatch(column -> column.isIn(reference.name()))) {
            return position.unsupported(
                    "A table's row as a value", "Write " + reference.name() + ".* or name a column");
        }
        String key = Names.key(reference.name());
        if (key.startsWith("current_") && environment.binding().dialect().definesFunction(key)) {
            return position.unsupported(key, "Write the value into the statement");
        }
        List<String> names =
                new ArrayList<>(columns.stream().map(Scope.Column::name).toList());
        clause.items().stream().filter(item -> item.aliased() != null).forEach(item -> names.add(item.name()));
        return unknownColumn(reference, names);
    }

    static SkeinException unknownColumn(Expression.Column reference, List<String> known) {
        String problem = "Unknown column " + Names.quote(String.join(".", reference.parts()));
        return reference.position().error(ErrorCode.BINDER, problem, Names.suggest(reference.name(), known));
    }

    static SkeinException unknownTable(Position position, String table, List<Scope.Column> columns) {
        List<String> tables = columns.stream()
                .map(Scope.Column::table)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        return position.error(ErrorCode.BINDER, "Unknown table " + Names.quote(table), Names.suggest(table, tables));
    }
}
