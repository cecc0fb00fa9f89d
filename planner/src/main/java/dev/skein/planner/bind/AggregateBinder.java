package dev.skein.planner.bind;

import dev.skein.core.type.Type;
import dev.skein.functions.Signature;
import dev.skein.functions.aggregate.Aggregates;
import dev.skein.planner.algebra.Calls;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Position;
import dev.skein.planner.syntax.Query;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/// Binds the call of an aggregate, in a group or in a window. `inside` binds its arguments.
record AggregateBinder(ExpressionBinder inside) {
    BoundAggregate bind(Expression.OrderedCall ordered) {
        return bind(ordered.call(), ordered.order());
    }

    BoundAggregate bind(Expression.Call syntax, List<Query.SortItem> order) {
        Position position = syntax.position();
        if (!order.isEmpty()) {
            throw position.unsupported("ORDER BY in an aggregate", "");
        }
        List<Operand> operands = inside.operands(syntax.arguments());
        List<Type> types = operands.stream().map(Operand::type).toList();
        Signature signature = position.locating(() -> Aggregates.resolve(syntax.name(), types));
        List<RexNode> arguments = new ArrayList<>();
        for (Operand operand : operands) {
            arguments.add(Coercer.cast(operand, signature.parameters().get(arguments.size())));
            if (syntax.distinct()) {
                Coercer.requireComparable(operand.type(), "Comparing", position);
            }
        }
        RexNode filter = syntax.filter() == null ? null : Calls.isTrue(inside.condition(syntax.filter()));
        return new BoundAggregate(signature.name(), arguments, syntax.distinct(), filter, signature.result());
    }
}
