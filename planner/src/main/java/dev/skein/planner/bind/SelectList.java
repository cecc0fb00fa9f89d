package dev.skein.planner.bind;

import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Names;
import dev.skein.planner.syntax.Position;
import dev.skein.planner.syntax.SelectItem;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/// Binds and names the items of a SELECT list, and writes out its stars.
final class SelectList {
    private final Scope scope;
    private final ExpressionBinder expressions;

    /// Grows as the items are bound, so that each sees the aliases before it.
    private final List<Output> outputs = new ArrayList<>();

    private SelectList(Environment environment, Scope scope, Grouping grouping) {
        this.scope = scope;
        this.expressions = new ExpressionBinder(environment, scope, Clause.of("SELECT", grouping, outputs));
    }

    static List<Output> bind(List<SelectItem> items, Environment environment, Scope scope, Grouping grouping) {
        SelectList list = new SelectList(environment, scope, grouping);
        for (SelectItem item : items) {
            switch (item) {
                case SelectItem.Single single ->
                    new StarExpansion(environment, scope).items(single).forEach(list::single);
                case SelectItem.Star star
                when new StructNames(list.expressions).star(star) instanceof List<SelectItem.Single> fields ->
                    fields.forEach(list::single);
                case SelectItem.Star star -> list.star(star);
            }
        }
        return List.copyOf(list.outputs);
    }

    private void single(SelectItem.Single item) {
        Expression expression = item.expression();
        if (expression instanceof Expression.Call call && UnnestBinder.isUnnest(call.name())) {
            String name = item.alias() == null ? nameOf(call, expressions) : item.alias();
            List<Output> columns = new UnnestBinder(expressions).columns(call, name);
            boolean named = item.alias() != null
                    && columns.size() == 1
                    && columns.getFirst().name().equals(name);
            outputs.addAll(
                    named ? List.of(new Output(name, columns.getFirst().node(), call.position(), call)) : columns);
            return;
        }
        RexNode node = expressions.bind(expression);
        outputs.add(
                item.alias() == null
                        ? new Output(nameOf(expression, expressions), node, expression.position(), null)
                        : new Output(item.alias(), node, expression.position(), expression));
    }

    /// A bare column keeps the case in which its table spells it.
    static String nameOf(Expression expression, ExpressionBinder expressions) {
        Scope scope = expressions.scope();
        if (expression instanceof Expression.Positional reference) {
            return scope.at(reference).name();
        }
        if (expression instanceof Expression.Column reference) {
            Scope.Column column = scope.find(reference);
            return column == null ? reference.name() : column.name();
        }
        return expressions.binding().dialect().columnName(expression);
    }

    private void star(SelectItem.Star star) {
        for (Scope.Column column : columnsOf(star, scope)) {
            expressions.binding().budget().countExpression(star.position());
            outputs.add(expand(star, column));
        }
    }

    private Output expand(SelectItem.Star star, Scope.Column column) {
        for (SelectItem.Replacement replacement : star.replaced()) {
            if (denotes(replacement.column(), column)) {
                Expression expression = replacement.expression();
                return new Output(
                        replacement.column().name(), expressions.bind(expression), expression.position(), expression);
            }
        }
        RexNode node = scope.read(column, star.position());
        for (SelectItem.Renaming renaming : star.renamed()) {
            if (denotes(renaming.column(), column)) {
                return new Output(renaming.name(), node, star.position(), renaming.column());
            }
        }
        return new Output(column.name(), node, star.position(), null);
    }

    /// The columns that EXCLUDE leaves.
    static List<Scope.Column> columnsOf(SelectItem.Star star, Scope scope) {
        Position position = star.position();
        String table = star.table();
        List<Scope.Column> columns = table == null
                ? scope.visible()
                : scope.columns().stream().filter(column -> column.isIn(table)).toList();
        if (columns.isEmpty()) {
            scope.requireNoStruct(table == null ? List.of() : List.of(table));
            throw table == null
                    ? position.bindError("SELECT * needs a FROM clause")
                    : ColumnBinder.unknownTable(position, table, scope.columns());
        }
        List<Scope.Column> known = table == null ? scope.columns() : columns;
        star.excluded().forEach(reference -> requireAmong(known, reference));
        star.replaced().forEach(replacement -> requireAmong(known, replacement.column()));
        star.renamed().forEach(renaming -> requireAmong(known, renaming.column()));
        // A replacement stands in for all the columns of its name.
        Set<String> replaced = Rewrites.columnsIn(
                star.replaced().stream().map(SelectItem.Replacement::column).toList());
        Set<String> placed = new HashSet<>();
        Set<Integer> seen = new HashSet<>();
        boolean qualifies = Stream.concat(
                        star.excluded().stream(), star.renamed().stream().map(SelectItem.Renaming::column))
                .anyMatch(reference -> reference.parts().size() > 1);
        return (table == null && qualifies ? withEachSide(scope) : columns)
                .stream()
                        .filter(column -> star.excluded().stream().noneMatch(reference -> denotes(reference, column)))
                        .filter(column -> !qualifies || seen.add(column.index()))
                        .filter(column ->
                                !replaced.contains(Names.key(column.name())) || placed.add(Names.key(column.name())))
                        .toList();
    }

    /// Lists a column that USING merged once for each table that has it, so that excluding it from one leaves the
    /// other.
    private static List<Scope.Column> withEachSide(Scope scope) {
        List<Scope.Column> columns = new ArrayList<>();
        for (Scope.Column column : scope.columns()) {
            List<Scope.Column> namesakes = scope.columns().stream()
                    .filter(other -> Names.same(other.name(), column.name()))
                    .toList();
            List<Scope.Column> visible =
                    namesakes.stream().filter(other -> !other.qualifiedOnly()).toList();
            if (column.qualifiedOnly() && visible.size() == 1) {
                Scope.Column merged = visible.getFirst();
                columns.add(new Scope.Column(column.table(), merged.field(), merged.index(), false));
            } else if (!column.qualifiedOnly()
                    && (column.table() != null || visible.size() > 1 || namesakes.size() == 1)) {
                columns.add(column);
            }
        }
        return columns;
    }

    private static void requireAmong(List<Scope.Column> columns, Expression.Column reference) {
        if (columns.stream().noneMatch(column -> denotes(reference, column))) {
            throw ColumnBinder.unknownColumn(
                    reference, columns.stream().map(Scope.Column::name).toList());
        }
    }

    /// `t.*` includes the columns that USING has hidden from bare names.
    static boolean denotes(Expression.Column reference, Scope.Column column) {
        return reference.parts().size() == 1
                ? Names.same(reference.name(), column.name())
                : column.answersTo(reference);
    }
}
