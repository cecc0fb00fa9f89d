package dev.skein.planner.dialect;

import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Query;
import dev.skein.planner.syntax.Relation;
import dev.skein.planner.syntax.SelectItem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Writes a subquery as DuckDB does when it names a column after it.
final class QueryText {
    private final ExpressionText text;

    QueryText(ExpressionText text) {
        this.text = text;
    }

    void query(Query query) {
        switch (query) {
            case Query.Select select -> select(select);
            case Query.Values values ->
                text.add("SELECT * FROM (VALUES ")
                        .each(values.rows(), ", ", text::list)
                        .add(") AS valueslist");
            case Query.SetOperation set ->
                text.each(
                        set.inputs(),
                        " " + set.operator() + (set.all() ? " ALL " : " ") + (set.byName() ? "BY NAME " : ""),
                        text::subquery);
            case Query.Ordered ordered -> ordered(ordered);
            case Query.With with -> {
                boolean recursive = with.tables().stream().anyMatch(Query.CommonTable::recursive);
                text.add(recursive ? "WITH RECURSIVE " : "WITH ")
                        .each(with.tables(), ", ", this::commonTable)
                        .add(" ");
                query(with.body());
            }
        }
    }

    private void commonTable(Query.CommonTable table) {
        text.name(table.name());
        names(" (", table.columns());
        text.add(" AS ").subquery(table.query());
    }

    private void select(Query.Select select) {
        text.add(select.distinct() ? "SELECT DISTINCT " : "SELECT ").each(select.items(), ", ", this::item);
        if (select.from() != null) {
            text.add(" FROM ");
            relation(select.from());
        }
        clause(" WHERE ", select.where());
        if (select.groupBy() instanceof Query.GroupBy(boolean all, List<Expression> keys, List<List<Integer>> _)) {
            text.add(all ? " GROUP BY ALL" : " GROUP BY ").each(keys, ", ", text::expression);
        }
        clause(" HAVING ", select.having());
        clause(" QUALIFY ", select.qualify());
    }

    private void item(SelectItem item) {
        switch (item) {
            case SelectItem.Single single -> {
                text.expression(single.expression());
                if (single.alias() != null) {
                    text.add(" AS ").name(single.alias());
                }
            }
            case SelectItem.Star star -> {
                (star.table() == null ? text : text.name(star.table()).add(".")).add("*");
                names(
                        " EXCLUDE (",
                        star.excluded().stream().map(Expression.Column::name).toList());
            }
        }
    }

    private void ordered(Query.Ordered ordered) {
        query(ordered.input());
        text.add(ordered.keys().isEmpty() ? "" : " ORDER BY ").each(ordered.keys(), ", ", this::sortItem);
        clause(" LIMIT ", ordered.limit());
        clause(" OFFSET ", ordered.offset());
    }

    void sortItem(Query.SortItem item) {
        (item.key() == null ? text.add("COLUMNS(*)") : text.expression(item.key()))
                .add(item.descending() ? " DESC" : item.directionStated() ? " ASC" : "")
                .add(item.nulls() == Query.NullOrder.UNSTATED ? "" : " NULLS " + item.nulls());
    }

    private void relation(Relation relation) {
        switch (relation) {
            case Relation.Named named -> text.each(named.parts(), ".", text::name);
            case Relation.Derived derived -> text.subquery(derived.query());
            case Relation.TableFunction function -> text.name(function.name()).list(function.arguments());
            case Relation.Aliased aliased -> {
                relation(aliased.input());
                text.add(" AS ").name(aliased.alias());
                names("(", aliased.columns());
            }
            case Relation.Join join -> join(join);
            case Relation.Sampled sampled -> {
                relation(sampled.input());
                text.add(" TABLESAMPLE " + sampled.size() + (sampled.unit() == Relation.SampleUnit.ROWS ? "" : "%"));
            }
            case Relation.Description description ->
                text.add(description.summarize() ? "(SUMMARIZE " : "(DESCRIBE ")
                        .subquery(description.query())
                        .add(")");
            case Relation.Pivot pivot -> {
                relation(pivot.input());
                text.add(" PIVOT (").each(pivot.aggregates(), ", ", this::item).add(")");
            }
            case Relation.Unpivot unpivot -> {
                relation(unpivot.input());
                names(" UNPIVOT (", unpivot.values());
            }
        }
    }

    private void join(Relation.Join join) {
        Relation.JoinCondition condition =
                join.condition() instanceof Relation.AsOf asOf ? asOf.condition() : join.condition();
        text.add(condition == null ? "" : "(");
        relation(join.left());
        text.add(condition instanceof Relation.Natural ? " NATURAL" : "");
        text.add(join.condition() instanceof Relation.AsOf ? " ASOF" : "");
        String type = condition instanceof Relation.Positional
                ? "POSITIONAL"
                : join.type().name();
        text.add(condition == null ? " , " : " " + type + " JOIN ");
        relation(join.right());
        if (condition instanceof Relation.On on) {
            text.add(" ON ").list(List.of(on.condition()));
        } else if (condition instanceof Relation.Using using) {
            names(" USING (", using.columns());
        }
        text.add(condition == null ? "" : ")");
    }

    private void clause(String keyword, @Nullable Expression expression) {
        if (expression != null) {
            text.add(keyword).expression(expression);
        }
    }

    private void names(String opening, List<String> names) {
        if (!names.isEmpty()) {
            text.add(opening).each(names, ", ", text::name).add(")");
        }
    }
}
