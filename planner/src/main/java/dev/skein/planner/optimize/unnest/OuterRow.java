package dev.skein.planner.optimize.unnest;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.plan.JoinKind;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.planner.algebra.Calls;
import dev.skein.planner.algebra.Literals;
import dev.skein.planner.optimize.plan.Columns;
import dev.skein.planner.optimize.plan.HashJoin;
import dev.skein.planner.optimize.plan.Rels;
import dev.skein.planner.optimize.plan.Rexes;
import dev.skein.planner.optimize.scalar.Conditions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;

/// The input of a filter or projection, to which each of that node's subqueries is joined in turn. A join only ever
/// appends columns, so expressions converted earlier stay valid.
final class OuterRow {
    private final Unnesting unnesting;
    private final Scope scope;
    private RelNode rel;

    OuterRow(Unnesting unnesting, RelNode rel, Scope scope) {
        this.unnesting = unnesting;
        this.rel = rel;
        this.scope = scope;
    }

    static List<RexNode> conjuncts(Filter filter) {
        return filter.getCondition() instanceof RexCall call && call.isA(SqlKind.AND)
                ? call.getOperands()
                : List.of(filter.getCondition());
    }

    RelNode rel() {
        return rel;
    }

    /// Returns the expression over [#rel], after joining what its subqueries need.
    Expr convert(RexNode expression) {
        return unnesting.simplify(scope.convert(expression, 0, subquery -> {
            Expr value = subquery.isA(SqlKind.SCALAR_QUERY) ? scalar(subquery.rel) : mark(subquery);
            return Rexes.from(value, rel);
        }));
    }

    /// Returns the rows that satisfy the conjuncts, with the columns that the input had.
    RelNode filter(List<RexNode> conjuncts) {
        int width = Columns.count(rel);
        List<Expr> early = new ArrayList<>();
        List<RexNode> late = new ArrayList<>();
        for (RexNode conjunct : conjuncts) {
            Expr plain = Correlations.hasSubquery(List.of(conjunct)) ? null : convert(conjunct);
            if (plain != null && (late.isEmpty() || Conditions.isHarmless(plain))) {
                early.addAll(Conditions.conjuncts(plain));
            } else {
                late.add(conjunct);
            }
        }
        rel = Rels.filter(rel, early);
        late.forEach(this::require);
        return Rels.project(rel, Columns.of(rel, 0, width));
    }

    private void require(RexNode conjunct) {
        if (conjunct instanceof RexSubQuery subquery && !subquery.isA(SqlKind.SCALAR_QUERY)) {
            join(JoinKind.PROBE_SEMI, subquery);
        } else if (conjunct instanceof RexCall not
                && not.isA(SqlKind.NOT)
                && not.getOperands().getFirst() instanceof RexSubQuery subquery
                && subquery.isA(SqlKind.EXISTS)) {
            join(JoinKind.PROBE_ANTI, subquery);
        } else {
            Expr condition = convert(conjunct);
            rel = Rels.filter(rel, Conditions.conjuncts(condition));
        }
    }

    private Expr mark(RexSubQuery subquery) {
        join(JoinKind.MARK, subquery);
        return Columns.of(rel, Columns.count(rel) - 1);
    }

    /// Joins an EXISTS, IN or SOME.
    private void join(JoinKind kind, RexSubQuery call) {
        Subquery subquery;
        Expr test = Conditions.TRUE;
        if (call.isA(SqlKind.EXISTS)) {
            subquery = prepare(existence(call.rel), false);
        } else {
            Expr operand = convert(call.getOperands().getFirst());
            if (!Conditions.isDeterministic(operand)) {
                operand = append(operand);
            }
            subquery = prepare(call.rel, false);
            Comparison comparison = call.getOperator() instanceof SqlQuantifyOperator some
                    ? Objects.requireNonNull(Calls.comparison(some.comparisonKind))
                    : Comparison.EQUAL;
            test = unnesting.simplify(
                    new Expr.Compare(comparison, operand, subquery.outputs().getFirst()));
        }
        if (kind == JoinKind.MARK) {
            rel = new HashJoin(kind, rel, subquery.rel(), subquery.conditions(), test);
        } else {
            List<Expr> conditions = new ArrayList<>(subquery.conditions());
            conditions.addAll(Conditions.conjuncts(test));
            rel = new HashJoin(kind, rel, subquery.rel(), conditions);
        }
    }

    private Expr append(Expr expression) {
        List<Expr> columns = Columns.of(rel);
        columns.add(expression);
        rel = Rels.project(rel, columns);
        return Columns.of(rel, columns.size() - 1);
    }

    /// A subquery that has a row exactly if `query` has one.
    private RelNode existence(RelNode query) {
        if (query instanceof Project
                || (query instanceof Sort sort && Rels.offset(sort) == 0 && Rels.limit(sort) > 0)) {
            return existence(query.getInput(0));
        }
        return unnesting.isCorrelated(query)
                ? query
                : LogicalSort.create(query, RelCollations.EMPTY, null, Literals.rowCount(1));
    }

    /// Joins the right side of a lateral join, and returns the columns that it adds.
    List<Expr> lateral(JoinKind kind, RelNode query) {
        Subquery subquery = prepare(query, kind.emitsBuildColumns());
        if (subquery.padded() || kind != JoinKind.PROBE_OUTER) {
            rel = new HashJoin(
                    subquery.padded() ? JoinKind.PROBE_OUTER : kind, rel, subquery.rel(), subquery.conditions());
            return kind.emitsBuildColumns() ? subquery.outputs() : List.of();
        }
        return joinOrPad(kind, subquery);
    }

    private Expr scalar(RelNode query) {
        Subquery subquery = prepare(query, true);
        if (!hasOneRow(query) && !subquery.padded()) {
            return joinOrPad(JoinKind.SINGLE, subquery).getFirst();
        }
        JoinKind kind = unnesting.isCorrelated(query) ? JoinKind.PROBE_OUTER : JoinKind.INNER;
        rel = new HashJoin(kind, rel, subquery.rel(), subquery.conditions());
        return subquery.outputs().getFirst();
    }

    /// Without a match each output is NULL, which its expression might not give by itself.
    private List<Expr> joinOrPad(JoinKind kind, Subquery subquery) {
        int width = Columns.count(rel);
        List<Expr> columns = Columns.of(subquery.rel());
        Expr matched = new Expr.Column(width + columns.size(), Type.BOOLEAN);
        List<Expr> values = new ArrayList<>(subquery.outputs());
        values.replaceAll(value -> value instanceof Expr.Column column && column.index() >= width
                ? value
                : new Expr.Case(List.of(matched, value, new Expr.Literal(Value.NULL, value.type())), value.type()));
        if (!values.equals(subquery.outputs())) {
            columns.add(Conditions.TRUE);
        }
        rel = new HashJoin(kind, rel, Rels.project(subquery.rel(), columns), subquery.conditions());
        return values;
    }

    private static boolean hasOneRow(RelNode query) {
        return query instanceof Project project
                ? hasOneRow(project.getInput())
                : query instanceof Aggregate aggregate && aggregate.getGroupCount() == 0;
    }

    private Subquery prepare(RelNode query, boolean mayBePadded) {
        int width = Columns.count(rel);
        Subquery pulled = new PullUpCorrelation(unnesting, scope, width).pull(query);
        if (pulled != null && (mayBePadded || !pulled.padded())) {
            return pulled;
        }
        List<OuterColumn> outer = List.copyOf(unnesting.correlations().of(query));
        List<Expr> values = new ArrayList<>();
        outer.forEach(column -> values.add(Columns.of(rel, scope.position(column))));
        rel = unnesting.share("outer rows", rel);
        RelNode domain = unnesting.share("outer values", Rels.distinct(Rels.project(rel, values)));
        RelNode result = new JoinWithDomain(unnesting, domain, outer).translate(query);
        List<Expr> columns = Columns.shift(Columns.of(result), width);
        int outputs = Columns.count(query);
        return new Subquery(
                result,
                columns.subList(0, outputs),
                JoinWithDomain.sameValues(values, columns.subList(outputs, columns.size())),
                false);
    }
}
