package dev.skein.planner.bind;

import dev.skein.core.plan.Comparison;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.aggregate.Aggregates;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Limits;
import dev.skein.planner.syntax.Names;
import dev.skein.planner.syntax.Position;
import dev.skein.planner.syntax.Query;
import dev.skein.planner.syntax.Relation;
import dev.skein.planner.syntax.SelectItem;
import dev.skein.planner.syntax.SyntaxTrees;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Writes PIVOT as an aggregate with one filtered call for each new column, and UNPIVOT as UNNEST of lists.
final class PivotBinder {
    private static final int MAX_COLUMNS = 10_000;

    /// A new column, or a part of its name, and the tests that choose its rows.
    private record Cell(String name, List<Expression> tests) {}

    private final Environment environment;
    private final Relation source;
    private final Scope scope;
    private final Position position;
    private int aggregatesSeen;

    PivotBinder(Relation source, Position position, Environment environment) {
        this.environment = environment;
        this.source = source;
        this.scope = FromBinder.bind(source, environment);
        this.position = position;
    }

    Query pivot(Relation.Pivot pivot) {
        List<SelectItem.Single> aggregates =
                pivot.aggregates().isEmpty() && !pivot.axes().isEmpty()
                        ? List.of(new SelectItem.Single(new Expression.Call(position, "count", List.of()), null))
                        : pivot.aggregates();
        List<Expression> groups = new ArrayList<>();
        pivot.groups().forEach(name -> groups.add(new Expression.Column(position, List.of(name))));
        if (groups.isEmpty() && !pivot.axes().isEmpty()) {
            groups.addAll(others(Rewrites.columnsIn(List.of(
                    aggregates, pivot.axes().stream().map(Relation.Axis::keys).toList()))));
        }
        List<SelectItem.Single> items = new ArrayList<>();
        groups.forEach(group -> items.add(new SelectItem.Single(group, null)));
        if (pivot.axes().isEmpty()) {
            items.addAll(aggregates);
        } else {
            for (Cell cell : cells(pivot.axes())) {
                aggregates.forEach(aggregate -> items.add(column(cell, aggregate, aggregates.size() > 1)));
            }
        }
        if (items.isEmpty()) {
            throw position.bindError("PIVOT gives no column");
        }
        return Rewrites.select(items, source, null, new Query.GroupBy(false, groups));
    }

    private SelectItem.Single column(Cell cell, SelectItem.Single aggregate, boolean several) {
        aggregatesSeen = 0;
        Expression filtered = filter(aggregate.expression(), cell.tests);
        if (aggregatesSeen != 1) {
            throw aggregate.expression().position().bindError("Each expression of PIVOT needs exactly one aggregate");
        }
        String suffix = aggregate.alias() != null
                ? "_" + aggregate.alias()
                : several ? "_" + environment.binding().dialect().columnName(aggregate.expression()) : "";
        return new SelectItem.Single(filtered, cell.name + suffix);
    }

    private Expression filter(Expression expression, List<Expression> tests) {
        Budget budget = environment.binding().budget();
        budget.enter(position);
        Macros macros = new Macros(new ExpressionBinder(environment, scope, Clause.plain("PIVOT")));
        Expression result = SyntaxTrees.rewrite(expression, node -> {
            if (node instanceof Expression.Call call) {
                if (macros.expand(call) instanceof Expression body) {
                    return filter(body, tests);
                }
                if (Aggregates.exists(call.name())) {
                    aggregatesSeen++;
                    return call.withFilter(Rewrites.all(
                            position,
                            Stream.concat(tests.stream(), Stream.ofNullable(call.filter()))
                                    .toList()));
                }
            }
            return node instanceof Query ? node : null;
        });
        budget.leave();
        return result;
    }

    /// Every combination of the axes' values.
    private List<Cell> cells(List<Relation.Axis> axes) {
        List<Cell> cells = values(axes.getFirst());
        for (Relation.Axis axis : axes.subList(1, axes.size())) {
            List<Cell> inner = values(axis);
            requireFew((long) cells.size() * inner.size());
            cells = cells.stream()
                    .flatMap(outer -> inner.stream()
                            .map(next -> new Cell(
                                    outer.name + "_" + next.name,
                                    Stream.concat(outer.tests.stream(), next.tests.stream())
                                            .toList())))
                    .toList();
        }
        return cells;
    }

    /// As in DuckDB, values are compared as text.
    private List<Cell> values(Relation.Axis axis) {
        List<Cell> cells = new ArrayList<>();
        for (Relation.Entry entry : axis.entries().isEmpty() ? search(axis) : axis.entries()) {
            if (entry.values().size() != axis.keys().size()) {
                throw position.bindError(
                        "Each entry of PIVOT's IN list needs " + axis.keys().size() + " values");
            }
            List<String> parts = new ArrayList<>();
            List<Expression> tests = new ArrayList<>();
            for (Expression value : entry.values()) {
                String text = textOf(value);
                Expression key = Rewrites.asText(axis.keys().get(parts.size()));
                tests.add(
                        text == null
                                ? new Expression.IsNull(position, key, false)
                                : new Expression.Compare(
                                        position, Comparison.EQUAL, key, Rewrites.text(position, text)));
                parts.add(text == null ? "NULL" : text);
            }
            cells.add(new Cell(entry.alias() != null ? entry.alias() : String.join("_", parts), tests));
        }
        requireFew(cells.size());
        return cells;
    }

    private @Nullable String textOf(Expression value) {
        if (value instanceof Expression.Column word && word.parts().size() == 1) {
            return word.name();
        }
        Value text = Constants.require(value, Type.VARCHAR, "PIVOT's IN list", environment);
        return text.isNull() ? null : text.toString();
    }

    /// The values that the data has, in the order of their text, or those of the axis's query, in its order.
    private List<Relation.Entry> search(Relation.Axis axis) {
        Expression key = Rewrites.asText(axis.keys().getFirst());
        Query query;
        if (axis.query() instanceof Query given) {
            Expression first = Rewrites.asText(new Expression.Positional(position, 1));
            query = Rewrites.select(
                    List.of(new SelectItem.Single(first, null)), new Relation.Derived(position, given), null, null);
        } else {
            Query distinct = Rewrites.select(
                    List.of(new SelectItem.Single(key, null)), source, null, new Query.GroupBy(false, List.of(key)));
            query = new Query.Ordered(
                    position, distinct, List.of(new Query.SortItem(null, false, Query.NullOrder.LAST)), null, null);
        }
        BoundQuery bound = QueryBinder.bind(query, environment);
        if (Correlations.readsOuterColumns(bound.plan())) {
            throw position.unsupported("Finding PIVOT's values in a correlated query", "List them with IN");
        }
        List<Value> values = environment.binding().constants().distinctValues(bound, MAX_COLUMNS + 2);
        return values.stream()
                .filter(value -> !value.isNull())
                .map(value -> new Relation.Entry(List.of(Rewrites.text(position, value.toString())), null))
                .toList();
    }

    private void requireFew(long columns) {
        if (columns > MAX_COLUMNS) {
            throw Limits.exceeded(position, "PIVOT would give more than " + MAX_COLUMNS + " columns");
        }
    }

    Query unpivot(Relation.Unpivot unpivot) {
        List<Relation.Entry> entries =
                unpivot.entries().stream().flatMap(this::expand).toList();
        List<Expression> names = new ArrayList<>();
        for (Relation.Entry entry : entries) {
            if (entry.values().size() != unpivot.values().size()) {
                throw position.bindError(
                        "Each entry of UNPIVOT needs " + unpivot.values().size() + " columns");
            }
            String columns = entry.values().stream().map(this::soleColumn).collect(Collectors.joining("_"));
            names.add(Rewrites.text(position, entry.alias() != null ? entry.alias() : columns));
        }
        List<SelectItem.Single> items = new ArrayList<>();
        others(Rewrites.columnsIn(entries)).forEach(column -> items.add(new SelectItem.Single(column, null)));
        items.add(new SelectItem.Single(Rewrites.eachOf(position, names), unpivot.name()));
        List<Expression> present = new ArrayList<>();
        for (String name : unpivot.values()) {
            int index = present.size();
            List<Expression> values =
                    entries.stream().map(entry -> entry.values().get(index)).toList();
            items.add(new SelectItem.Single(Rewrites.eachOf(position, values), name));
            present.add(new Expression.IsNull(position, new Expression.Positional(position, items.size()), true));
        }
        Query rows = Rewrites.select(items, source, null, null);
        return unpivot.includeNulls()
                ? rows
                : Rewrites.select(
                        List.of(SelectItem.Star.everything(position)),
                        new Relation.Derived(position, rows),
                        Rewrites.all(position, present),
                        null);
    }

    /// A string names a column, and a star makes an entry of each of its columns.
    private Stream<Relation.Entry> expand(Relation.Entry entry) {
        List<Expression> values = entry.values().stream()
                .map(value -> value instanceof Expression.Literal(var place, var kind, String text)
                                && kind == Expression.LiteralKind.STRING
                        ? new Expression.Column(place, List.of(text))
                        : value)
                .toList();
        return values.size() > 1
                ? Stream.of(new Relation.Entry(values, entry.alias()))
                : new StarExpansion(environment, scope)
                        .items(new SelectItem.Single(values.getFirst(), entry.alias())).stream()
                                .map(item -> new Relation.Entry(List.of(item.expression()), item.alias()));
    }

    private String soleColumn(Expression value) {
        if (Rewrites.columnsIn(value).size() != 1) {
            throw value.position().bindError("Each expression of UNPIVOT must read exactly one column");
        }
        Expression.Column name = (Expression.Column)
                SyntaxTrees.find(value, Expression.Column.class::isInstance).getFirst();
        return scope.find(name) instanceof Scope.Column column ? column.name() : name.name();
    }

    private List<Expression.Column> others(Set<String> used) {
        return scope.visible().stream()
                .filter(column -> !used.contains(Names.key(column.name())))
                .map(column -> Rewrites.reference(column, scope, position))
                .toList();
    }
}
