package dev.skein.planner.bind;

import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.planner.algebra.Literals;
import dev.skein.planner.syntax.Names;
import dev.skein.planner.syntax.Position;
import dev.skein.planner.syntax.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexNode;

/// Binds UNION BY NAME. The result has each name that any input has, and an input without it gives NULL.
final class UnionByName {
    private UnionByName() {}

    static BoundQuery bind(Query.SetOperation set, Environment environment) {
        Position position = set.position();
        if (set.operator() != Query.SetOperator.UNION) {
            throw position.bindError("BY NAME is for UNION, not for " + set.operator());
        }
        Map<String, String> names = new LinkedHashMap<>();
        List<RelNode> plans = new ArrayList<>();
        List<Map<String, Operand>> inputs = new ArrayList<>();
        for (Query query : set.inputs()) {
            BoundQuery input = QueryBinder.bind(query, environment);
            input.names().forEach(name -> names.putIfAbsent(Names.key(name), name));
            plans.add(input.plan());
            inputs.add(columns(input, query.position()));
        }
        Map<String, Type> types = new LinkedHashMap<>();
        for (String key : names.keySet()) {
            List<Operand> present = inputs.stream()
                    .map(input -> input.get(key))
                    .filter(Objects::nonNull)
                    .toList();
            types.put(key, environment.binding().coercer().unionType(present, position));
        }
        for (int index = 0; index < plans.size(); index++) {
            Map<String, Operand> input = inputs.get(index);
            List<RexNode> columns = new ArrayList<>();
            types.forEach((key, type) -> {
                environment.binding().budget().countExpression(position);
                Operand column = input.get(key);
                columns.add(column == null ? Literals.of(type, Value.NULL) : Coercer.cast(column, type));
            });
            plans.set(index, Plans.project(plans.get(index), columns));
        }
        RelNode all = LogicalUnion.create(plans, true);
        return new BoundQuery(
                set.all() ? all : Plans.aggregate(all, types.size(), List.of()), List.copyOf(names.values()));
    }

    private static Map<String, Operand> columns(BoundQuery input, Position position) {
        List<RexNode> values = Plans.columns(input.plan());
        Map<String, Operand> columns = new HashMap<>();
        for (String name : input.names()) {
            if (columns.put(Names.key(name), new Operand(values.get(columns.size()), false, position)) != null) {
                throw position.bindError("A side of UNION BY NAME has two columns named " + Names.quote(name));
            }
        }
        return columns;
    }
}
