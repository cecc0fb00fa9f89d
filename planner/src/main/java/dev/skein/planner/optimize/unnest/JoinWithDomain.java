package dev.skein.planner.optimize.unnest;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.plan.JoinKind;
import dev.skein.core.plan.WindowSpec;
import dev.skein.planner.algebra.Leaf;
import dev.skein.planner.algebra.ListExpansion;
import dev.skein.planner.algebra.Recursion;
import dev.skein.planner.algebra.WindowRel;
import dev.skein.planner.optimize.plan.Columns;
import dev.skein.planner.optimize.plan.HashJoin;
import dev.skein.planner.optimize.plan.Rels;
import dev.skein.planner.optimize.scalar.Conditions;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Intersect;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.jspecify.annotations.Nullable;

/// The general way to decorrelate, after Neumann and Kemper: computes a subquery for all the outer values at once.
///
/// The *domain* is the distinct values of the outer columns that the subquery reads. Each node becomes one that gives,
/// for every row of the domain, the node's rows followed by that row:
///
///     Aggregate max(x)               Domain LEFT JOIN
///       Filter x < outer.k     =>      Aggregate by k: max(x)
///         Scan t                         Filter x < k
///                                          Scan t CROSS JOIN Domain
///
/// An uncorrelated plan is the case of a domain without columns.
final class JoinWithDomain {
    private final Unnesting unnesting;
    private final @Nullable RelNode domain;
    private final List<OuterColumn> outer;

    JoinWithDomain(Unnesting unnesting, @Nullable RelNode domain, List<OuterColumn> outer) {
        this.unnesting = unnesting;
        this.domain = domain;
        this.outer = outer;
    }

    static JoinWithDomain withoutDomain(Unnesting unnesting) {
        return new JoinWithDomain(unnesting, null, List.of());
    }

    /// Pairs up equal values, NULL included.
    static List<Expr> sameValues(List<Expr> left, List<Expr> right) {
        List<Expr> conditions = new ArrayList<>();
        for (int index = 0; index < left.size(); index++) {
            conditions.add(new Expr.Compare(Comparison.NOT_DISTINCT, left.get(index), right.get(index)));
        }
        return conditions;
    }

    RelNode translate(RelNode rel) {
        if (domain != null && !unnesting.isCorrelated(rel)) {
            return new HashJoin(JoinKind.INNER, unnesting.uncorrelated(rel), domain, List.of());
        }
        return switch (rel) {
            case Leaf leaf -> leaf;
            case Filter filter -> row(filter, filter.getInput()).filter(OuterRow.conjuncts(filter));
            case Project project -> project(project);
            case Aggregate aggregate -> aggregate(aggregate);
            case Join join -> join(join);
            case SetOp operation -> setOperation(operation);
            case Sort sort -> sort(sort);
            case WindowRel window -> window(window);
            case ListExpansion unnest -> new ListExpansion(input(unnest.getInput()), unnest.columns());
            case Recursion recursion -> recursion(recursion);
            default -> throw new IllegalArgumentException("Cannot plan " + rel);
        };
    }

    OuterRow row(RelNode owner, RelNode input) {
        return new OuterRow(unnesting, input(input), scope(Columns.count(input)).within(owner));
    }

    private RelNode input(RelNode rel) {
        return domain == null ? unnesting.uncorrelated(rel) : translate(rel);
    }

    private Scope scope(int domainStart) {
        return column -> domainStart + outer.indexOf(column);
    }

    private List<Expr> domainColumns(RelNode translated, int start) {
        return Columns.of(translated, start, start + outer.size());
    }

    private RelNode project(Project project) {
        OuterRow row = row(project, project.getInput());
        List<Expr> expressions = new ArrayList<>();
        project.getProjects().forEach(expression -> expressions.add(row.convert(expression)));
        expressions.addAll(domainColumns(row.rel(), Columns.count(project.getInput())));
        return Rels.project(row.rel(), expressions);
    }

    private RelNode aggregate(Aggregate aggregate) {
        RelNode input = input(aggregate.getInput());
        int keys = aggregate.getGroupCount();
        if (domain == null) {
            return Rels.aggregate(input, keys, aggregate.getAggCallList());
        }
        int width = Columns.count(aggregate.getInput());
        int extra = outer.size();
        List<Expr> domainFirst = domainColumns(input, width);
        domainFirst.addAll(Columns.of(input, 0, width));
        List<AggregateCall> calls = aggregate.getAggCallList().stream()
                .map(call -> Rels.renumber(call, column -> column + extra))
                .toList();
        RelNode result = Rels.aggregate(Rels.project(input, domainFirst), extra + keys, calls);
        List<Expr> columns = Columns.of(result, extra, Columns.count(result));
        if (keys == 0) {
            // An outer value that matches nothing still has its one row.
            List<Expr> same = sameValues(Columns.of(domain), Columns.shift(domainColumns(result, 0), extra));
            result = new HashJoin(JoinKind.PROBE_OUTER, domain, result, same);
            columns = Subquery.overNoRows(calls, Columns.shift(columns, extra));
        }
        columns.addAll(domainColumns(result, 0));
        return Rels.project(result, columns);
    }

    /// Each row of the domain has partitions of its own.
    private RelNode window(WindowRel window) {
        WindowSpec spec = window.spec();
        int width = window.inputWidth();
        List<Integer> partition = new ArrayList<>(spec.partition());
        for (int index = 0; index < outer.size(); index++) {
            partition.add(width + index);
        }
        RelNode result = new WindowRel(
                input(window.getInput()), new WindowSpec(partition, spec.order(), spec.calls(), spec.topRows()));
        List<Expr> columns = Columns.of(result, 0, width);
        columns.addAll(Columns.of(result, width + outer.size(), Columns.count(result)));
        columns.addAll(domainColumns(result, width));
        return Rels.project(result, columns);
    }

    private RelNode join(Join join) {
        JoinKind kind = switch (join.getJoinType()) {
            case INNER -> JoinKind.INNER;
            case LEFT -> JoinKind.PROBE_OUTER;
            case RIGHT -> JoinKind.BUILD_OUTER;
            case FULL -> JoinKind.FULL_OUTER;
            case SEMI -> JoinKind.PROBE_SEMI;
            case ANTI -> JoinKind.PROBE_ANTI;
            default -> throw new IllegalArgumentException("Cannot plan " + join);
        };
        if (!join.getVariablesSet().isEmpty()) {
            return lateral(join, kind);
        }
        boolean keepsRight = kind == JoinKind.BUILD_OUTER || kind == JoinKind.FULL_OUTER;
        boolean rightHasDomain = keepsRight || unnesting.isCorrelated(join.getRight());
        RelNode left = input(join.getLeft());
        RelNode right = rightHasDomain ? input(join.getRight()) : unnesting.uncorrelated(join.getRight());
        int leftWidth = Columns.count(join.getLeft());
        int rightWidth = Columns.count(join.getRight());
        int rightStart = Columns.count(left);

        List<Expr> ofLeft = domainColumns(left, leftWidth);
        List<Expr> ofRight = rightHasDomain ? Columns.shift(domainColumns(right, rightWidth), rightStart) : List.of();
        List<Expr> conditions = rightHasDomain ? sameValues(ofLeft, ofRight) : new ArrayList<>();
        int width = leftWidth + rightWidth;
        conditions.addAll(Conditions.conjuncts(unnesting
                .simplify(scope(width).convert(join.getCondition(), 0))
                .mapColumns(column ->
                        column < leftWidth ? column : column < width ? column + outer.size() : column - rightWidth)));

        HashJoin joined = new HashJoin(kind, left, right, conditions);
        RelNode result = kind == JoinKind.BUILD_OUTER ? joined.mirrored() : joined;
        if (domain == null || !kind.emitsBuildColumns()) {
            return result;
        }
        List<Expr> columns = Columns.of(result, 0, leftWidth);
        columns.addAll(Columns.of(result, rightStart, rightStart + rightWidth));
        for (int index = 0; index < outer.size(); index++) {
            Expr value = ofLeft.get(index);
            columns.add(keepsRight ? new Expr.Coalesce(List.of(value, ofRight.get(index)), value.type()) : value);
        }
        return Rels.project(result, columns);
    }

    private RelNode lateral(Join join, JoinKind kind) {
        OuterRow row = row(join, join.getLeft());
        int width = Columns.count(join.getLeft());
        List<Expr> ofRight = row.lateral(kind, join.getRight());
        List<Expr> columns = Columns.of(row.rel(), 0, width);
        columns.addAll(ofRight);
        columns.addAll(domainColumns(row.rel(), width));
        return Rels.project(row.rel(), columns);
    }

    /// The rows of a correlated recursion carry their outer values already, and a filter above picks them by those.
    private RelNode recursion(Recursion recursion) {
        if (domain == null) {
            return Rels.withInputs(
                    recursion, recursion.getInputs().stream().map(this::input).toList());
        }
        List<OuterColumn> read = List.copyOf(unnesting.correlations().of(recursion));
        List<Expr> values = new ArrayList<>();
        read.forEach(column -> values.add(Columns.of(domain, outer.indexOf(column))));
        RelNode ownDomain = unnesting.share("outer values", Rels.distinct(Rels.project(domain, values)));
        List<RelNode> inputs = new ArrayList<>();
        for (RelNode input : recursion.getInputs()) {
            RelNode translated = new JoinWithDomain(unnesting, ownDomain, read).translate(input);
            inputs.add(Rels.project(translated, Columns.of(translated, 0, Columns.count(recursion))));
        }
        return new HashJoin(JoinKind.INNER, Rels.withInputs(recursion, inputs), domain, List.of());
    }

    /// INTERSECT and EXCEPT are semi and anti joins on all columns, followed by DISTINCT.
    private RelNode setOperation(SetOp operation) {
        List<RelNode> inputs = operation.getInputs().stream().map(this::input).toList();
        if (operation instanceof Union) {
            return LogicalUnion.create(inputs, true);
        }
        JoinKind kind = operation instanceof Intersect ? JoinKind.PROBE_SEMI : JoinKind.PROBE_ANTI;
        RelNode result = inputs.getFirst();
        for (RelNode other : inputs.subList(1, inputs.size())) {
            List<Expr> same = sameValues(Columns.of(result), Columns.shift(Columns.of(other), Columns.count(result)));
            result = new HashJoin(kind, result, other, same);
        }
        return Rels.distinct(result);
    }

    private RelNode sort(Sort sort) {
        if (domain == null) {
            return Rels.sort(sort, input(sort.getInput()), column -> column);
        }
        if (!Rels.dropsRows(sort)) {
            return translate(sort.getInput());
        }
        RelNode moved = LimitsOfEachRow.ontoItsOrder(sort);
        return moved != null ? translate(moved) : LimitsOfEachRow.apply(sort, translate(sort.getInput()));
    }
}
