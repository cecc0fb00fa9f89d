package dev.skein.planner.optimize.plan;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.plan.JoinKind;
import dev.skein.core.type.Type;
import dev.skein.planner.algebra.RelTypes;
import dev.skein.planner.optimize.scalar.Conditions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/// A join of one of the executor's kinds, of which Calcite's `Join` has too few. The left input is the probe side.
///
/// Until joins are ordered, the sides mean only left and right, and no kind is one of the `BUILD_` kinds. `MARK_IN` is
/// never used: lowering recognises it.
public final class HashJoin extends BiRel {
    /// An equality that a hash table can test. Each operand is over its own side's columns.
    public record Key(Expr left, Expr right, boolean nullsMatch) {}

    private final JoinKind kind;
    private final List<Expr> conditions;
    private final Expr test;

    /// `conditions` are conjuncts over the left side's columns and then the right side's.
    public HashJoin(JoinKind kind, RelNode left, RelNode right, List<Expr> conditions) {
        this(kind, left, right, conditions, Conditions.TRUE);
    }

    /// A mark is the three-valued OR of `test` over the pairs that satisfy `conditions`. For other kinds it is TRUE.
    public HashJoin(JoinKind kind, RelNode left, RelNode right, List<Expr> conditions, Expr test) {
        super(left.getCluster(), left.getCluster().traitSet(), left, right);
        this.kind = kind;
        this.conditions = List.copyOf(conditions);
        this.test = test;
    }

    public JoinKind kind() {
        return kind;
    }

    public List<Expr> conditions() {
        return conditions;
    }

    public Expr test() {
        return test;
    }

    public int leftWidth() {
        return Columns.count(left);
    }

    /// The conditions and the test.
    public List<Expr> expressions() {
        List<Expr> expressions = new ArrayList<>(conditions);
        expressions.add(test);
        return expressions;
    }

    public HashJoin with(RelNode newLeft, RelNode newRight, UnaryOperator<Expr> change) {
        List<Expr> changed = new ArrayList<>(conditions.size());
        conditions.forEach(condition -> changed.addAll(Conditions.conjuncts(change.apply(condition))));
        return new HashJoin(kind, newLeft, newRight, changed, change.apply(test));
    }

    /// The same rows and columns, from a join with the sides exchanged. The kind must have a mirror image.
    public RelNode mirrored() {
        int leftWidth = leftWidth();
        int rightWidth = Columns.count(right);
        HashJoin join = new HashJoin(
                Objects.requireNonNull(kind.mirrored()),
                /* left= */ right,
                /* right= */ left,
                Columns.renumber(conditions, column -> column < leftWidth ? column + rightWidth : column - leftWidth));
        if (!kind.emitsProbeColumns() || !kind.emitsBuildColumns()) {
            return join;
        }
        List<Expr> columns = Columns.of(join, rightWidth, rightWidth + leftWidth);
        columns.addAll(Columns.of(join, 0, rightWidth));
        return Rels.project(join, columns);
    }

    /// The hash key that a condition or the test amounts to, if any.
    public @Nullable Key key(Expr condition) {
        if (!(condition instanceof Expr.Compare(Comparison comparison, Expr one, Expr other))
                || (comparison != Comparison.EQUAL && comparison != Comparison.NOT_DISTINCT)
                || !Conditions.isDeterministic(condition)) {
            return null;
        }
        int width = leftWidth();
        boolean straight = Columns.within(one, 0, width);
        Expr ofLeft = straight ? one : other;
        Expr ofRight = straight ? other : one;
        boolean separate = Columns.within(ofLeft, 0, width)
                && Columns.within(ofRight, width, Integer.MAX_VALUE)
                && !Columns.readBy(ofRight).isEmpty();
        return separate ? new Key(ofLeft, Columns.shift(ofRight, -width), comparison == Comparison.NOT_DISTINCT) : null;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new HashJoin(kind, inputs.getFirst(), inputs.getLast(), conditions, test);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer)
                .item("kind", kind)
                .item("on", conditions)
                .item("test", test);
    }

    @Override
    protected RelDataType deriveRowType() {
        List<RelDataType> types = new ArrayList<>();
        if (kind.emitsProbeColumns()) {
            left.getRowType().getFieldList().forEach(field -> types.add(field.getType()));
        }
        if (kind.emitsBuildColumns()) {
            right.getRowType().getFieldList().forEach(field -> types.add(field.getType()));
        }
        if (kind.emitsMark()) {
            types.add(RelTypes.of(Type.BOOLEAN));
        }
        return Rels.row(this, types);
    }
}
