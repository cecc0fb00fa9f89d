package dev.skein.planner.bind;

import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.planner.algebra.ConstantRows;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexNode;

/// Binds VALUES: to one leaf if all is constant, and else to a union of a SELECT for each row.
final class ValuesBinder {
    private ValuesBinder() {}

    static BoundQuery bind(Query.Values values, Environment environment) {
        return bind(values, List.of(), environment);
    }

    /// If types are `wanted`, each cell is cast straight to its column's.
    static BoundQuery bind(Query.Values values, List<Type> wanted, Environment environment) {
        ExpressionBinder expressions = ExpressionBinder.withoutColumns(environment, "VALUES");
        int width = values.rows().getFirst().size();
        List<List<Operand>> rows = new ArrayList<>();
        for (List<Expression> row : values.rows()) {
            if (row.size() != width) {
                throw row.getFirst()
                        .position()
                        .bindError("The rows of VALUES have " + width + " and " + row.size() + " columns");
            }
            rows.add(expressions.operands(row));
        }
        List<Type> types = !wanted.isEmpty()
                ? wanted
                : IntStream.range(0, width)
                        .mapToObj(column -> environment
                                .binding()
                                .coercer()
                                .commonType(
                                        rows.stream()
                                                .map(row -> row.get(column))
                                                .toList(),
                                        values.position()))
                        .toList();
        boolean constant =
                rows.stream().flatMap(List::stream).map(Operand::node).allMatch(Constants::isConstant);
        RelNode plan = constant ? evaluate(rows, types, environment.binding()) : unite(rows, types, expressions);
        return new BoundQuery(
                plan,
                IntStream.range(0, width).mapToObj(column -> "col" + column).toList());
    }

    private static RelNode evaluate(List<List<Operand>> rows, List<Type> types, Binding binding) {
        List<List<Value>> values = new ArrayList<>();
        for (List<Operand> row : rows) {
            values.add(cast(row, types).stream()
                    .map(node ->
                            binding.constants().evaluate(node, row.getFirst().position()))
                    .toList());
        }
        return ConstantRows.of(binding.cluster(), types, values);
    }

    private static RelNode unite(List<List<Operand>> rows, List<Type> types, ExpressionBinder expressions) {
        List<RelNode> selects = new ArrayList<>();
        for (List<Operand> row : rows) {
            expressions.binding().budget().countRelation(row.getFirst().position());
            RelNode oneRow = ConstantRows.oneRow(expressions.binding().cluster());
            selects.add(Plans.project(oneRow, cast(row, types), null, expressions.scope()));
        }
        return selects.size() == 1 ? selects.getFirst() : LogicalUnion.create(selects, true);
    }

    private static List<RexNode> cast(List<Operand> row, List<Type> types) {
        return IntStream.range(0, row.size())
                .mapToObj(column -> Coercer.cast(row.get(column), types.get(column)))
                .toList();
    }
}
