package dev.skein.planner.bind;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.PlanNode;
import dev.skein.core.plan.WindowSpec;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.planner.algebra.Calls;
import dev.skein.planner.algebra.Literals;
import dev.skein.planner.algebra.RelTypes;
import dev.skein.planner.algebra.WindowRel;
import dev.skein.planner.syntax.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/// Gives each left row the nearest of the right rows that satisfy the condition. A right row is the nearest from its
/// own value up to that of the next row with the same keys, so this is a range join:
///
///     l ASOF JOIN r ON l.k = r.k AND l.t >= r.t
///       =>   l JOIN (r, lead(t) OVER (PARTITION BY k ORDER BY t) AS next)
///            ON l.k = r.k AND l.t >= r.t AND (l.t < next OR next IS NULL)
final class AsOfJoin {
    private static final Set<Comparison> EQUALITIES = Set.of(Comparison.EQUAL, Comparison.NOT_DISTINCT);
    private static final Set<Comparison> FROM_BELOW = Set.of(Comparison.GREATER, Comparison.GREATER_OR_EQUAL);
    private static final Set<Comparison> FROM_ABOVE = Set.of(Comparison.LESS, Comparison.LESS_OR_EQUAL);

    /// Each operand is over its own side's columns.
    private record Link(RexNode left, Comparison comparison, RexNode right) {}

    private final Scope left;
    private final Scope right;
    private final Scope pairs;
    private final Position position;
    private final List<Link> inequalities = new ArrayList<>();
    private final List<RexNode> otherTerms = new ArrayList<>();
    private final List<RexNode> partition = new ArrayList<>();

    /// Whether a further term reads both sides, so that the nearest row has to be sought for each left row.
    private boolean searches;

    AsOfJoin(Scope left, Scope right, Scope pairs, Position position) {
        this.left = left;
        this.right = right;
        this.pairs = pairs;
        this.position = position;
    }

    RelNode join(RexNode condition, JoinRelType type) {
        RelOptUtil.conjunctions(condition).forEach(this::classify);
        if (inequalities.size() != 1) {
            throw position.bindError("An ASOF JOIN needs exactly one inequality between its sides");
        }
        if (!type.projectsRight()) {
            return LateralJoins.filtering(left, right.plan(), condition, pairs, type);
        }
        return searches ? search(condition, type) : range(type);
    }

    private void classify(RexNode term) {
        boolean plain = RexUtil.SubQueryFinder.find(term) == null && RexUtil.isDeterministic(term);
        Link link = plain ? link(term) : null;
        if (link != null && (FROM_BELOW.contains(link.comparison) || FROM_ABOVE.contains(link.comparison))) {
            inequalities.add(link);
            return;
        }
        otherTerms.add(term);
        if (link != null && EQUALITIES.contains(link.comparison)) {
            partition.add(link.right);
        } else if (plain && isRight(term)) {
            partition.add(RexUtil.shift(term, -left.width()));
        } else {
            searches |= !plain || RelOptUtil.InputFinder.bits(term).length() > left.width();
        }
    }

    private @Nullable Link link(RexNode term) {
        Comparison comparison = Calls.comparison(term.getKind());
        if (comparison == null) {
            return null;
        }
        List<RexNode> operands = ((RexCall) term).getOperands();
        boolean straight = isLeft(operands.getFirst());
        List<RexNode> sides = straight ? operands : operands.reversed();
        if (!isLeft(sides.getFirst()) || !isRight(sides.getLast())) {
            return null;
        }
        RexNode ofRight = RexUtil.shift(sides.getLast(), -left.width());
        return new Link(sides.getFirst(), straight ? comparison : comparison.mirrored(), ofRight);
    }

    private boolean isLeft(RexNode expression) {
        ImmutableBitSet read = RelOptUtil.InputFinder.bits(expression);
        return !read.isEmpty() && read.length() <= left.width();
    }

    private boolean isRight(RexNode expression) {
        return RelOptUtil.InputFinder.bits(expression).nextSetBit(0) >= left.width();
    }

    private RelNode range(JoinRelType type) {
        Link link = inequalities.getFirst();
        RelNode ranges = ranges(link, type.generatesNullsOnLeft());
        int rightStart = left.width() + 1;
        RexNode value = new RexInputRef(left.width(), link.left.getType());
        RexNode start = new RexInputRef(rightStart + right.width(), link.right.getType());
        RexNode next = RexUtil.shift(Numbering.lastColumn(ranges), rightStart);
        List<RexNode> terms = new ArrayList<>();
        otherTerms.forEach(term -> terms.add(RexUtil.shift(term, left.width(), 1)));
        terms.add(Calls.compare(link.comparison, value, start));
        terms.add(Calls.or(List.of(Calls.compare(link.comparison.negated(), value, next), Calls.isNull(next))));
        RelNode joined = Plans.join(Numbering.append(left.plan(), List.of(link.left)), ranges, Calls.and(terms), type);
        List<RexNode> columns = Plans.columns(joined, rightStart + right.width());
        columns.remove(left.width());
        return Plans.project(joined, columns);
    }

    /// The right side's columns, then its value, what else `lead` reads, and last the next value.
    private RelNode ranges(Link link, boolean keepsUnmatched) {
        List<RexNode> added = new ArrayList<>(partition);
        added.addFirst(link.right);
        added.add(Literals.of(Type.BIGINT, new Value.Int(1)));
        int value = right.width();
        int distance = value + added.size() - 1;
        WindowSpec lead = WindowSpec.of(
                "lead",
                List.of(value, distance),
                RelTypes.typeOf(link.right),
                IntStream.range(value + 1, distance).boxed().toList(),
                List.of(new PlanNode.SortKey(value, FROM_ABOVE.contains(link.comparison), false)));
        RelNode ranges = new WindowRel(Numbering.append(right.plan(), added), lead);
        RexNode isNotEmpty =
                Calls.compare(Comparison.DISTINCT, Plans.columns(ranges).get(value), Numbering.lastColumn(ranges));
        return keepsUnmatched ? ranges : LogicalFilter.create(ranges, isNotEmpty);
    }

    private RelNode search(RexNode condition, JoinRelType type) {
        if (type.generatesNullsOnLeft()) {
            throw position.unsupported(
                    "A RIGHT or FULL ASOF JOIN with a further condition on both sides", "Use an ASOF LEFT JOIN");
        }
        Link link = inequalities.getFirst();
        RelNode matches = LateralJoins.filter(right.plan(), left.width(), left, 0, condition, pairs);
        RelNode nearest = Numbering.sortedByLast(
                Numbering.append(matches, List.of(link.right)),
                FROM_BELOW.contains(link.comparison),
                Literals.rowCount(1));
        return LateralJoins.join(left, Plans.firstColumns(nearest, right.width()), type);
    }
}
