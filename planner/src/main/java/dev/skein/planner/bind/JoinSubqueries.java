package dev.skein.planner.bind;

import dev.skein.planner.algebra.Calls;
import dev.skein.planner.algebra.Recursion;
import dev.skein.planner.algebra.SharedScan;
import dev.skein.planner.syntax.Position;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/// Makes a join whose condition holds no subquery. An inner join tests its subqueries in a filter above it. Any other
/// join computes each as a column of the one side that it reads, or else becomes a lateral join.
final class JoinSubqueries {
    private final Scope leftScope;
    private final RelNode left;
    private final RelNode right;
    private final Scope pairs;
    private final Position position;
    private final Binding binding;
    private final int leftWidth;
    private final List<RexNode> onLeft = new ArrayList<>();
    private final List<RexNode> onRight = new ArrayList<>();
    private boolean readsBothSides;

    JoinSubqueries(Scope leftScope, RelNode right, Scope pairs, Position position, Binding binding) {
        this.binding = binding;
        this.leftScope = leftScope;
        this.left = leftScope.plan();
        this.right = right;
        this.pairs = pairs;
        this.position = position;
        this.leftWidth = left.getRowType().getFieldCount();
    }

    RelNode join(RexNode condition, JoinRelType type) {
        if (!holdsSubquery(condition)) {
            return Plans.join(left, right, condition, type);
        }
        if (type == JoinRelType.INNER) {
            List<RexNode> terms = RelOptUtil.conjunctions(condition);
            List<RexNode> later =
                    terms.stream().filter(JoinSubqueries::holdsSubquery).toList();
            terms.removeAll(later);
            return Plans.filter(Plans.join(left, right, Calls.and(terms), type), Calls.and(later), pairs);
        }
        assignSides(condition);
        if (readsBothSides) {
            return type == JoinRelType.FULL
                    ? LateralJoins.full(shared(left), shared(right), condition, pairs)
                    : LateralJoins.filtering(leftScope, right, condition, pairs, type);
        }
        RelNode join =
                Plans.join(extend(left, onLeft, 0), extend(right, onRight, leftWidth), readSides(condition), type);
        List<RexNode> columns = Plans.columns(join, type.projectsRight() ? pairs.width() + onLeft.size() : leftWidth);
        if (type.projectsRight()) {
            columns.subList(leftWidth, leftWidth + onLeft.size()).clear();
        }
        return Plans.project(join, columns);
    }

    private RelNode shared(RelNode side) {
        if (Correlations.readsOuterColumns(side) || Recursion.variesByRound(side)) {
            throw position.unsupported(
                    "A subquery that reads both sides in the condition of a correlated FULL join",
                    "Join the subquery's table to one side first");
        }
        return new SharedScan(binding.nextSharedId(), "side of a full join", side);
    }

    private static boolean holdsSubquery(RexNode expression) {
        return RexUtil.SubQueryFinder.find(expression) != null;
    }

    private void assignSides(RexNode condition) {
        condition.accept(new RexShuttle() {
            @Override
            public RexNode visitSubQuery(RexSubQuery subquery) {
                ImmutableBitSet read = Correlations.columnsRead(subquery, pairs);
                readsBothSides |= read.length() > leftWidth && read.nth(0) < leftWidth;
                (read.length() > leftWidth ? onRight : onLeft).add(subquery);
                return subquery;
            }
        });
    }

    /// `first` is the number, among the pairs' columns, of the side's first.
    private RelNode extend(RelNode side, List<RexNode> subqueries, int first) {
        if (subqueries.isEmpty()) {
            return side;
        }
        List<RexNode> columns = Plans.columns(side);
        subqueries.forEach(subquery -> columns.add(RexUtil.shift(subquery, -first)));
        return Plans.project(side, columns, null, pairs, column -> column - first);
    }

    private RexNode readSides(RexNode condition) {
        return condition.accept(new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef column) {
                return column.getIndex() < leftWidth ? column : RexUtil.shift(column, onLeft.size());
            }

            @Override
            public RexNode visitSubQuery(RexSubQuery subquery) {
                int index = onLeft.contains(subquery)
                        ? leftWidth + onLeft.indexOf(subquery)
                        : pairs.width() + onLeft.size() + onRight.indexOf(subquery);
                return new RexInputRef(index, subquery.getType());
            }
        });
    }
}
