package dev.skein.planner.bind;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Field;
import dev.skein.planner.algebra.Algebra;
import dev.skein.planner.algebra.RelTypes;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Names;
import dev.skein.planner.syntax.Position;
import dev.skein.planner.syntax.Relation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/// A relation, and the names by which expressions reach its columns.
final class Scope {
    /// The column number `index` of the plan. USING leaves the columns that it merges `qualifiedOnly`.
    record Column(@Nullable String table, Field field, int index, boolean qualifiedOnly) {
        String name() {
            return field.name();
        }

        boolean isIn(String tableName) {
            return table != null && Names.same(table, tableName);
        }

        boolean answersTo(Expression.Column reference) {
            List<String> parts = reference.parts();
            return Names.same(name(), reference.name())
                    && (parts.size() == 1 ? !qualifiedOnly : isIn(parts.get(parts.size() - 2)));
        }

        Column shifted(int distance) {
            return new Column(table, field, index + distance, qualifiedOnly);
        }

        Column hidden() {
            return new Column(table, field, index, true);
        }
    }

    private final RelNode plan;
    private final List<Column> columns;
    private final IdentityHashMap<RexNode, Position> uses = new IdentityHashMap<>();
    private @Nullable Map<String, List<Column>> byName;
    private @Nullable RexCorrelVariable variable;

    Scope(RelNode plan, List<Column> columns) {
        this.plan = plan;
        this.columns = List.copyOf(columns);
    }

    static Scope of(BoundQuery query, @Nullable String table) {
        return of(query.plan(), query.fields(), table);
    }

    /// A name that repeats gets a suffix: `a`, `a_1`, `a_2`.
    static Scope of(RelNode plan, List<Field> fields, @Nullable String table) {
        List<Column> columns = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        Map<String, Integer> repeats = new HashMap<>();
        for (Field field : fields) {
            String name = field.name();
            while (!taken.add(Names.key(name))) {
                name = field.name() + "_" + repeats.merge(Names.key(field.name()), 1, Integer::sum);
            }
            columns.add(new Column(table, renamed(field, name), columns.size(), false));
        }
        return new Scope(plan, columns);
    }

    static SkeinException tooManyNames(Position position, String table, int columns) {
        return position.bindError("More names are given than the " + columns + " columns of " + Names.quote(table));
    }

    RelNode plan() {
        return plan;
    }

    int width() {
        return plan.getRowType().getFieldCount();
    }

    List<Column> columns() {
        return columns;
    }

    /// The columns of `*`.
    List<Column> visible() {
        return columns.stream().filter(column -> !column.qualifiedOnly()).toList();
    }

    /// The columns of each table count, also those that USING has merged.
    Column at(Expression.Positional reference) {
        boolean merges = columns.stream().anyMatch(Column::qualifiedOnly);
        List<Column> visible = columns.stream()
                .filter(column -> !merges || column.table() != null)
                .toList();
        if (reference.number() < 1 || reference.number() > visible.size()) {
            throw reference
                    .position()
                    .bindError("The FROM clause has " + visible.size() + " columns, numbered from #1");
        }
        return visible.get(reference.number() - 1);
    }

    /// The visible columns as those of one table, with `names` for the first of them.
    Scope aliased(Position position, String table, List<String> names) {
        List<Column> visible = visible();
        if (names.size() > visible.size()) {
            throw tooManyNames(position, table, visible.size());
        }
        List<Field> fields = new ArrayList<>();
        for (Column column : visible) {
            fields.add(
                    fields.size() < names.size() ? renamed(column.field(), names.get(fields.size())) : column.field());
        }
        List<Column> numbered = of(plan, fields, table).columns;
        return new Scope(
                plan,
                numbered.stream()
                        .map(column -> new Column(
                                table,
                                column.field(),
                                visible.get(column.index()).index(),
                                false))
                        .toList());
    }

    /// The columns that answer to a reference. More than one make it ambiguous.
    List<Column> matches(Expression.Column reference) {
        if (byName == null) {
            byName = new HashMap<>();
            for (Column column : columns) {
                byName.computeIfAbsent(Names.key(column.name()), _ -> new ArrayList<>(1))
                        .add(column);
            }
        }
        List<Column> matches = new ArrayList<>(byName.getOrDefault(Names.key(reference.name()), List.of()));
        matches.removeIf(column -> !column.answersTo(reference));
        return matches;
    }

    @Nullable
    Column find(Expression.Column reference) {
        List<Column> matches = matches(reference);
        List<String> parts = reference.parts();
        if (parts.size() > 2 && !Relation.Named.isDefaultSchema(parts.subList(0, parts.size() - 2))) {
            return null;
        }
        if (matches.size() > 1) {
            List<String> spellings = matches.stream()
                    .filter(column -> column.table() != null)
                    .map(column -> column.table() + "." + column.name())
                    .distinct()
                    .toList();
            throw reference
                    .position()
                    .error(
                            ErrorCode.BINDER,
                            "The column " + Names.quote(reference.name()) + " is ambiguous",
                            spellings.size() > 1
                                    ? "Write " + String.join(" or ", spellings)
                                    : "Give each table an alias");
        }
        return matches.isEmpty() ? null : matches.getFirst();
    }

    /// A qualifier that names no table may name a STRUCT column, which deserves a better error than "unknown table".
    void requireNoStruct(List<String> qualifiers) {
        columns.stream()
                .filter(column -> qualifiers.stream().anyMatch(qualifier -> Names.same(qualifier, column.name())))
                .forEach(column -> column.field().requireSupported());
    }

    RexNode read(Column column, Position position) {
        column.field().requireSupported();
        RexNode reference = RexInputRef.of(column.index(), plan.getRowType());
        uses.put(reference, position);
        return reference;
    }

    /// A column as a subquery reads it. The variable is provisional: see [Plans].
    RexNode readFromSubquery(int index, Position position) {
        RexNode access = readFromSubquery(index);
        uses.put(access, position);
        return access;
    }

    RexNode readFromSubquery(int index) {
        if (variable == null) {
            variable = Correlations.newVariable(plan);
        }
        return Algebra.REX.makeFieldAccess(variable, index);
    }

    /// The same for an aggregate, which [Grouping] numbers after the columns.
    RexNode readAggregateFromSubquery(RexInputRef aggregate) {
        if (variable == null) {
            variable = Correlations.newVariable(plan);
        }
        int count = aggregate.getIndex() + 1;
        RelDataType row = RelTypes.row(
                IntStream.range(0, count)
                        .mapToObj(column -> "$aggregate" + column)
                        .toList(),
                Collections.nCopies(count, RelTypes.typeOf(aggregate)));
        return Algebra.REX.makeFieldAccess(Algebra.REX.makeCorrel(row, variable.id), aggregate.getIndex());
    }

    /// The same provisional variable, for a relation that stands in for the scope's.
    RexNode readFromSubquery(RelNode relation, int index) {
        RexNode standIn = Algebra.REX.makeCorrel(relation.getRowType(), Objects.requireNonNull(variable).id);
        return Algebra.REX.makeFieldAccess(standIn, index);
    }

    /// Null until a subquery has read a column.
    @Nullable
    RexCorrelVariable variable() {
        return variable;
    }

    /// Where the query asked for a node that [#read] or [#readFromSubquery] made.
    Position positionOf(RexNode reference, Position otherwise) {
        return uses.getOrDefault(reference, otherwise);
    }

    String nameOf(int index) {
        return columns.stream()
                .filter(column -> column.index() == index)
                .map(Column::name)
                .findFirst()
                .orElseThrow();
    }

    private static Field renamed(Field field, String name) {
        return new Field(name, field.type(), field.unsupportedType());
    }
}
