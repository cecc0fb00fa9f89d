package dev.skein.planner.bind;

import dev.skein.core.type.Value;
import dev.skein.planner.algebra.Literals;
import dev.skein.planner.algebra.RelTypes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;

/// Makes joins whose right side reads the left side's row. Such a join declares the left scope's variable, and has no
/// condition of its own.
final class LateralJoins {
    private LateralJoins() {}

    /// Every left row with each of its right rows.
    static RelNode cross(Scope left, RelNode right) {
        return join(left, right, JoinRelType.INNER);
    }

    /// A join of any type but INNER and FULL, whose condition over `pairs` becomes a filter of the side that is not
    /// kept. That condition may hold any subquery.
    static RelNode filtering(Scope left, RelNode right, RexNode condition, Scope pairs, JoinRelType type) {
        int width = left.width();
        if (type != JoinRelType.RIGHT) {
            return join(left, filter(right, width, left, 0, condition, pairs), type);
        }
        Scope kept = new Scope(right, List.of());
        RelNode joined = join(kept, filter(left.plan(), 0, kept, width, condition, pairs), JoinRelType.LEFT);
        List<RexNode> columns = Plans.columns(joined);
        Collections.rotate(columns, width);
        return Plans.project(joined, columns);
    }

    /// The left join, and then the right rows that match nothing. Each side is read twice, and must be shared.
    static RelNode full(RelNode left, RelNode right, RexNode condition, Scope pairs) {
        Scope ofLeft = new Scope(left, List.of());
        Scope ofRight = new Scope(right, List.of());
        RelNode unmatched = join(ofRight, filter(left, 0, ofRight, ofLeft.width(), condition, pairs), JoinRelType.ANTI);
        List<RexNode> padded = new ArrayList<>();
        RelTypes.toTypes(left.getRowType()).forEach(type -> padded.add(Literals.of(type, Value.NULL)));
        padded.addAll(Plans.columns(unmatched));
        return LogicalUnion.create(
                List.of(filtering(ofLeft, right, condition, pairs, JoinRelType.LEFT), Plans.project(unmatched, padded)),
                true);
    }

    /// The columns of `rows` start at `first` among those of `pairs`, and those of `outer` at `outerFirst`.
    static RelNode filter(RelNode rows, int first, Scope outer, int outerFirst, RexNode condition, Scope pairs) {
        Scope inner = new Scope(rows, List.of());
        IntPredicate isInner = column -> column >= first && column < first + inner.width();
        RexNode direct = condition.accept(new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef column) {
                return isInner.test(column.getIndex())
                        ? RexInputRef.of(column.getIndex() - first, rows.getRowType())
                        : outer.readFromSubquery(column.getIndex() - outerFirst);
            }
        });
        RexNode deep = Correlations.replace(
                direct,
                pairs,
                (_, column) -> isInner.test(column)
                        ? inner.readFromSubquery(column - first)
                        : outer.readFromSubquery(column - outerFirst));
        return condition.isAlwaysTrue() ? rows : Plans.filter(rows, deep, inner);
    }

    static RelNode join(Scope left, RelNode right, JoinRelType type) {
        RexCorrelVariable variable = left.variable();
        Set<CorrelationId> declared = variable == null ? Set.of() : Set.of(variable.id);
        return LogicalJoin.create(left.plan(), right, List.of(), Literals.TRUE, declared, type);
    }
}
