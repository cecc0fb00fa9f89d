package dev.skein.planner.bind;

import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import dev.skein.planner.algebra.ConstantRows;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Names;
import dev.skein.planner.syntax.Position;
import dev.skein.planner.syntax.Query;
import dev.skein.planner.syntax.Statement;
import dev.skein.planner.syntax.TableDefinition;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/// Binds the rows of an INSERT as a query that has the table's columns, and checks the definition of a table.
final class InsertBinder {
    private final Statement.Insert insert;
    private final List<Field> fields;
    private final TableDefinition definition;
    private final Environment environment;

    InsertBinder(Statement.Insert insert, List<Field> fields, TableDefinition definition, Environment environment) {
        this.insert = insert;
        this.fields = fields;
        this.definition = definition;
        this.environment = environment;
    }

    static List<Field> columns(TableDefinition definition, Environment environment) {
        List<Field> fields = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (TableDefinition.Column column : definition.columns()) {
            if (!names.add(Names.key(column.name()))) {
                throw column.type().position().bindError("Two columns are named " + Names.quote(column.name()));
            }
            fields.add(new Field(column.name(), environment.binding().dialect().type(column.type())));
            if (column.byDefault() != null) {
                requireNoSubquery(
                        ExpressionBinder.withoutColumns(environment, "DEFAULT").operand(column.byDefault()));
            }
        }
        definition.keys().forEach(key -> positions(key.columns(), fields, key.position()));
        RelNode empty = ConstantRows.of(
                environment.binding().cluster(),
                fields.stream().map(Field::type).toList(),
                List.of());
        ExpressionBinder row = new ExpressionBinder(environment, Scope.of(empty, fields, null), Clause.plain("CHECK"));
        definition.checks().forEach(check -> requireNoSubquery(row.operand(check.condition())));
        return List.copyOf(fields);
    }

    private static void requireNoSubquery(Operand operand) {
        if (RexUtil.SubQueryFinder.find(operand.node()) != null) {
            throw operand.position().bindError("DEFAULT and CHECK cannot hold a subquery");
        }
    }

    BoundQuery bind() {
        List<Integer> targets = insert.columns().isEmpty()
                ? IntStream.range(0, fields.size()).boxed().toList()
                : positions(insert.columns(), fields, insert.position());
        return switch (insert.rows()) {
            case Statement.Inserted.Defaults _ ->
                complete(ConstantRows.oneRow(environment.binding().cluster()), List.of());
            case Statement.Inserted.Cells cells -> complete(values(cells, targets), targets);
            case Statement.Inserted.Result(Query query, boolean byName) -> {
                BoundQuery source = QueryBinder.bind(query, environment);
                if (byName) {
                    yield complete(source.plan(), positions(source.names(), fields, insert.position()));
                }
                requireWidth(source.names().size(), targets);
                yield complete(source.plan(), targets);
            }
        };
    }

    private RelNode values(Statement.Inserted.Cells cells, List<Integer> targets) {
        List<List<Expression>> rows = new ArrayList<>();
        for (List<Optional<Expression>> row : cells.rows()) {
            requireWidth(row.size(), targets);
            rows.add(IntStream.range(0, row.size())
                    .mapToObj(cell -> row.get(cell).orElseGet(() -> defaultOf(targets.get(cell))))
                    .toList());
        }
        List<Type> types =
                targets.stream().map(column -> fields.get(column).type()).toList();
        return ValuesBinder.bind(new Query.Values(insert.position(), rows), types, environment)
                .plan();
    }

    /// Casts the columns of `source`, which go to `targets`, and adds the defaults of the others.
    private BoundQuery complete(RelNode source, List<Integer> targets) {
        Scope scope = new Scope(source, List.of());
        ExpressionBinder defaults = new ExpressionBinder(environment, scope, Clause.plain("DEFAULT"));
        List<RexNode> given = Plans.columns(source);
        List<RexNode> columns = new ArrayList<>();
        for (int column = 0; column < fields.size(); column++) {
            int index = targets.indexOf(column);
            Operand value = index < 0
                    ? defaults.operand(defaultOf(column))
                    : new Operand(given.get(index), false, insert.position());
            columns.add(Coercer.cast(value, fields.get(column).type()));
        }
        return new BoundQuery(
                Plans.project(source, columns, null, scope),
                fields.stream().map(Field::name).toList());
    }

    private Expression defaultOf(int column) {
        Expression stated = definition.defaultOf(column);
        return stated != null ? stated : new Expression.Literal(insert.position(), Expression.LiteralKind.NULL, "NULL");
    }

    private void requireWidth(int width, List<Integer> targets) {
        if (width != targets.size()) {
            throw insert.position()
                    .bindError("INSERT into %s has %d values for %d columns"
                            .formatted(Names.quote(insert.table()), width, targets.size()));
        }
    }

    private static List<Integer> positions(List<String> names, List<Field> fields, Position position) {
        List<String> known = fields.stream().map(Field::name).toList();
        List<String> keys = known.stream().map(Names::key).toList();
        List<Integer> positions = new ArrayList<>();
        for (String name : names) {
            int column = keys.indexOf(Names.key(name));
            if (column < 0) {
                throw ColumnBinder.unknownColumn(new Expression.Column(position, List.of(name)), known);
            }
            if (positions.contains(column)) {
                throw position.bindError("The column " + Names.quote(name) + " is named twice");
            }
            positions.add(column);
        }
        return positions;
    }
}
