package dev.skein.planner.optimize.unnest;

import dev.skein.core.plan.Expr;
import dev.skein.planner.algebra.Exprs;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;

/// Says where in the current row each outer column has been put.
@FunctionalInterface
interface Scope {
    int position(OuterColumn column);

    /// Adds the variable that `owner` declares, which stands for the start of the row.
    default Scope within(RelNode owner) {
        return column -> owner.getVariablesSet().contains(column.variable()) ? column.field() : position(column);
    }

    /// Converts an expression without subqueries, whose own columns start at `offset` in the row.
    default Expr convert(RexNode expression, int offset) {
        return convert(expression, offset, subquery -> subquery);
    }

    default Expr convert(RexNode expression, int offset, Function<RexSubQuery, RexNode> subqueries) {
        return Exprs.from(expression.accept(new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef column) {
                return offset == 0 ? column : new RexInputRef(column.getIndex() + offset, column.getType());
            }

            @Override
            public RexNode visitFieldAccess(RexFieldAccess access) {
                return new RexInputRef(position(OuterColumn.of(access)), access.getType());
            }

            @Override
            public RexNode visitSubQuery(RexSubQuery subquery) {
                return subqueries.apply(subquery);
            }
        }));
    }
}
