package dev.skein.planner.syntax;

import static dev.skein.planner.syntax.Tokens.at;

import dev.skein.planner.syntax.grammar.SqlParser.AliasedListContext;
import dev.skein.planner.syntax.grammar.SqlParser.NameListContext;
import dev.skein.planner.syntax.grammar.SqlParser.ParenthesizedContext;
import dev.skein.planner.syntax.grammar.SqlParser.PivotColumnContext;
import dev.skein.planner.syntax.grammar.SqlParser.PivotGroupsContext;
import dev.skein.planner.syntax.grammar.SqlParser.PivotQueryContext;
import dev.skein.planner.syntax.grammar.SqlParser.PivotSuffixContext;
import dev.skein.planner.syntax.grammar.SqlParser.PivotValuesContext;
import dev.skein.planner.syntax.grammar.SqlParser.PlainPrimaryContext;
import dev.skein.planner.syntax.grammar.SqlParser.SelectItemContext;
import dev.skein.planner.syntax.grammar.SqlParser.UnpivotQueryContext;
import dev.skein.planner.syntax.grammar.SqlParser.ValueContext;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Builds PIVOT and UNPIVOT, as statements of their own and as the standard's suffixes of a table.
record PivotBuilder(QueryBuilder queries) {
    Relation pivot(PivotQueryContext pivot, Relation source) {
        List<Relation.Axis> axes = new ArrayList<>();
        for (PivotColumnContext column : pivot.pivotColumn()) {
            axes.add(
                    column.pivotValues() == null
                            ? new Relation.Axis(List.of(queries.expression(column.expression())), List.of(), null)
                            : axis(List.of(queries.value(column.value())), column.pivotValues()));
        }
        List<SelectItem.Single> aggregates = pivot.aliasedList() == null ? List.of() : items(pivot.aliasedList());
        return new Relation.Pivot(at(pivot), source, List.copyOf(axes), aggregates, names(pivot.pivotGroups()));
    }

    Relation unpivot(UnpivotQueryContext unpivot, Relation source) {
        String name = unpivot.alias() == null ? "name" : Tokens.text(unpivot.alias());
        List<String> values = unpivot.nameList() == null ? List.of("value") : names(unpivot.nameList());
        return new Relation.Unpivot(at(unpivot), source, entries(unpivot.aliasedList(), true), name, values, false);
    }

    Relation suffix(PivotSuffixContext suffix, Relation source) {
        if (suffix.UNPIVOT() != null) {
            List<String> name = names(suffix.nameList(1));
            if (name.size() != 1) {
                throw at(suffix.nameList(1)).bindError("UNPIVOT puts the names into one column");
            }
            List<Relation.Entry> entries = entries(suffix.aliasedList(), true);
            return new Relation.Unpivot(
                    at(suffix), source, entries, name.getFirst(), names(suffix.nameList(0)), suffix.INCLUDE() != null);
        }
        List<Relation.Axis> axes = new ArrayList<>();
        for (int axis = 0; axis < suffix.value().size(); axis++) {
            ValueContext key = suffix.value(axis);
            List<Expression> row = row(key);
            axes.add(axis(row.isEmpty() ? List.of(queries.value(key)) : row, suffix.pivotValues(axis)));
        }
        return new Relation.Pivot(
                at(suffix), source, List.copyOf(axes), items(suffix.aliasedList()), names(suffix.pivotGroups()));
    }

    private Relation.Axis axis(List<Expression> keys, PivotValuesContext values) {
        return values.query() != null
                ? new Relation.Axis(keys, List.of(), queries.query(values.query()))
                : new Relation.Axis(keys, entries(values.aliasedList(), keys.size() > 1), null);
    }

    private List<Relation.Entry> entries(AliasedListContext list, boolean splitRows) {
        List<Relation.Entry> entries = new ArrayList<>();
        for (SelectItemContext item : list.selectItem()) {
            List<Expression> row = splitRows ? row(ExpressionBuilder.soleValue(item.expression())) : List.of();
            entries.add(new Relation.Entry(
                    row.isEmpty() ? List.of(queries.expression(item.expression())) : row,
                    SelectItemBuilder.alias(item)));
        }
        return List.copyOf(entries);
    }

    /// The members of a list in parentheses, or none for any other value.
    private List<Expression> row(@Nullable ValueContext value) {
        return value instanceof PlainPrimaryContext plain && plain.primary() instanceof ParenthesizedContext list
                ? list.expressions().expression().stream()
                        .map(queries::expression)
                        .toList()
                : List.of();
    }

    private List<SelectItem.Single> items(AliasedListContext list) {
        return list.selectItem().stream()
                .map(item ->
                        new SelectItem.Single(queries.expression(item.expression()), SelectItemBuilder.alias(item)))
                .toList();
    }

    private static List<String> names(@Nullable PivotGroupsContext groups) {
        return groups == null ? List.of() : names(groups.nameList());
    }

    private static List<String> names(NameListContext list) {
        return list.names() != null
                ? Tokens.names(list.names())
                : list.alias().stream().map(Tokens::text).toList();
    }
}
