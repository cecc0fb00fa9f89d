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
                                .formatted(
                                        set.operator(),
                                        names.getFirst().size(),
                                        input.query().names().size()));
            }
        }
        environment.binding().budget().leave();
        List<Type> types = commonTypes(inputs, set, environment);
        inputs.replaceAll(input -> Plans.cast(input, types));
        if (set.all() && set.operator() != Query.SetOperator.UNION) {
            inputs.replaceAll(Numbering::amongEquals);
        }
        RelNode plan = switch (set.operator()) {
            case UNION -> LogicalUnion.create(inputs, true);
            case INTERSECT -> Plans.firstColumns(LogicalIntersect.create(inputs, false), types.size());
            case EXCEPT -> except(inputs, set.all(), types.size());
        };
        if (set.operator() == Query.SetOperator.UNION && !set.all()) {
            plan = Plans.aggregate(plan, types.size(), List.of());
        }
        return new Branches(new BoundQuery(plan, names.getFirst()), names);
    }

    /// With ALL, the inputs have their rows numbered. What they take away adds up, so they are numbered as one.
    private static RelNode except(List<RelNode> inputs, boolean all, int width) {
        if (!all || inputs.size() == 2) {
            return Plans.firstColumns(LogicalMinus.create(inputs, false), width);
        }
        List<RelNode> taken =
                inputs.stream().skip(1).map(input -> input.getInput(0)).toList();
        return except(List.of(inputs.getFirst(), Numbering.amongEquals(LogicalUnion.create(taken, true))), true, width);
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
