package dev.skein.planner.bind;

import dev.skein.core.type.Type;
import dev.skein.planner.syntax.Position;
import dev.skein.planner.syntax.Query;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalIntersect;
import org.apache.calcite.rel.logical.LogicalMinus;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexInputRef;

/// Binds UNION, INTERSECT and EXCEPT.
final class SetOperationBinder {
    /// A result, and the column names of each of the SELECTs that make it up.
    record Branches(BoundQuery query, List<List<String>> names) {}

    private SetOperationBinder() {}

    static Branches branches(Query query, Environment environment) {
        if (query instanceof Query.SetOperation set) {
            return bind(set, environment);
        }
        BoundQuery bound = QueryBinder.bind(query, environment);
        return new Branches(bound, List.of(bound.names()));
    }

    static Branches bind(Query.SetOperation set, Environment environment) {
        Position position = set.position();
        if (set.all() && set.operator() != Query.SetOperator.UNION) {
            throw position.unsupported(set.operator() + " ALL", "Count the rows of each side with GROUP BY, and join them");
        }
        if (set.byName()) {
            BoundQuery united = UnionByName.bind(set, environment);
            return new Branches(united, List.of(united.names()));
        }
        environment.binding().budget().enter(position);
        List<RelNode> inputs = new ArrayList<>();
        List<List<String>> names = new ArrayList<>();
        for (Query query : set.inputs()) {
            Branches input = branches(query, environment);
            names.addAll(input.names());
            inputs.add(input.query().plan());
            if (input.query().names().size() != names.getFirst().size()) {
                throw query.position()
                        .bindError("The sides of %s have %d and %d columns"
                                .formatted(set.operator(), names.getFirst().size(), input.query().names().size()));
            }
        }
        environment.binding().budget().leave();
        List<Type> types = commonTypes(inputs, set, environment);
        inputs.replaceAll(input -> Plans.cast(input, types));
        RelNode plan =
                switch (set.operator()) {
                    case UNION -> LogicalUnion.create(inputs, true);
                    case INTERSECT -> LogicalIntersect.create(inputs, false);
                    case EXCEPT -> LogicalMinus.create(inputs, false);
                };
        if (set.operator() == Query.SetOperator.UNION && !set.all()) {
            plan = Plans.aggregate(plan, types.size(), List.of());
        }
        return new Branches(new BoundQuery(plan, names.getFirst()), names);
    }

    private static List<Type> commonTypes(List<RelNode> inputs, Query.SetOperation set, Environment environment) {
        Position position = set.position();
        List<Type> types = new ArrayList<>();
        for (int column = 0; column < inputs.getFirst().getRowType().getFieldCount(); column++) {
            List<Operand> operands = new ArrayList<>();
            for (RelNode input : inputs) {
                operands.add(new Operand(RexInputRef.of(column, input.getRowType()), false, position));
            }
            Type type = environment.binding().coercer().unionType(operands, position);
            operands.forEach(operand -> Coercer.requireCast(operand.type(), type, position));
            if (set.operator() != Query.SetOperator.UNION) {
                Coercer.requireComparable(type, "Comparing", position);
            }
            types.add(type);
        }
        return types;
    }
}
