package dev.skein.planner.bind;

import dev.skein.core.plan.Comparison;
import dev.skein.core.type.Type;
import dev.skein.planner.algebra.Calls;
import dev.skein.planner.algebra.Recursion;
import dev.skein.planner.algebra.RelTypes;
import dev.skein.planner.algebra.WorkingScan;
import dev.skein.planner.syntax.Position;
import dev.skein.planner.syntax.Query;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/// Binds a CTE that reads itself. The last branch of its UNION is the step, and the others are the anchor, which
/// decides the columns' names and types.
final class RecursionBinder {
    private final Query.CommonTable syntax;
    private final Query.SetOperation union;
    private final Environment environment;
    private final int table;

    private RecursionBinder(Query.CommonTable syntax, Query.SetOperation union, Environment environment) {
        this.syntax = syntax;
        this.union = union;
        this.environment = environment;
        this.table = environment.binding().nextSharedId();
    }

    static BoundQuery bind(Query.CommonTable syntax, Environment environment) {
        Query.With with = syntax.query() instanceof Query.With inner ? inner : null;
        Query body = with == null ? syntax.query() : with.body();
        if (body instanceof Query.Ordered ordered && isUnion(ordered.input())) {
            throw body.position().bindError("A recursive CTE cannot have ORDER BY, LIMIT or OFFSET");
        }
        if (!isUnion(body)) {
            return QueryBinder.bind(syntax.query(), environment);
        }
        environment.binding().budget().enterQuery(syntax.position());
        BoundQuery bound = new RecursionBinder(syntax, (Query.SetOperation) body, environment).bind(with);
        environment.binding().budget().leaveQuery();
        return bound;
    }

    private static boolean isUnion(Query query) {
        return query instanceof Query.SetOperation set && set.operator() == Query.SetOperator.UNION;
    }

    private BoundQuery bind(Query.@Nullable With with) {
        Position position = union.position();
        if (union.byName()) {
            throw position.unsupported("UNION BY NAME in a recursive CTE", "List the columns in the same order");
        }
        List<Query> first = union.inputs().subList(0, union.inputs().size() - 1);
        Query anchorSyntax = first.size() == 1
                ? first.getFirst()
                : new Query.SetOperation(position, union.operator(), union.all(), false, first);
        BoundQuery bound =
                QueryBinder.bind(under(with, anchorSyntax), environment).renamed(syntax.columns());
        List<Type> types = bound.types().stream()
                .map(type -> type.equals(Type.NULL) ? Type.INTEGER : type)
                .toList();
        if (!union.all()) {
            types.forEach(type -> Coercer.requireComparable(type, "A recursive UNION of", position));
        }
        BoundQuery anchor = new BoundQuery(Plans.cast(bound.plan(), types), bound.names());
        Query stepSyntax = under(with, union.inputs().getLast());
        RelNode step = step(stepSyntax, anchor, working(anchor.plan()));
        RelNode recursion = new Recursion(table, !union.all(), anchor.plan(), step);
        if (!Recursion.variesByRound(step)) {
            RelNode once = LogicalUnion.create(List.of(anchor.plan(), step), true);
            return new BoundQuery(union.all() ? once : Plans.aggregate(once, types.size(), List.of()), anchor.names());
        }
        List<RexNode> outer = Correlations.outerColumns(recursion);
        return new BoundQuery(outer.isEmpty() ? recursion : correlated(anchor, stepSyntax, outer), anchor.names());
    }

    private static Query under(Query.@Nullable With with, Query body) {
        return with == null ? body : new Query.With(with.position(), with.tables(), body);
    }

    private RelNode working(RelNode anchor) {
        RelDataType row = anchor.getRowType();
        return new WorkingScan(anchor.getCluster(), table, RelTypes.row(row.getFieldNames(), RelTypes.toTypes(row)));
    }

    private RelNode step(Query query, BoundQuery anchor, RelNode working) {
        CommonTable itself = CommonTable.working(syntax, environment, new BoundQuery(working, anchor.names()));
        BoundQuery step = QueryBinder.bind(query, environment.with(itself));
        List<Type> types = anchor.types();
        if (step.names().size() != types.size()) {
            throw query.position()
                    .bindError("The sides of UNION have %d and %d columns"
                            .formatted(types.size(), step.names().size()));
        }
        List<Type> given = step.types();
        for (int column = 0; column < types.size(); column++) {
            Coercer.requireCast(given.get(column), types.get(column), query.position());
        }
        return Plans.cast(step.plan(), types);
    }

    /// One recursion serves all outer rows: each of its rows carries the outer values that it belongs to.
    private RelNode correlated(BoundQuery anchor, Query stepSyntax, List<RexNode> outer) {
        RelNode first = carrying(anchor.plan(), outer);
        RelNode step = carrying(step(stepSyntax, anchor, ownRows(working(first), outer)), outer);
        return ownRows(new Recursion(table, !union.all(), first, step), outer);
    }

    private static RelNode carrying(RelNode rows, List<RexNode> outer) {
        List<RexNode> columns = Plans.columns(rows);
        columns.addAll(outer);
        return Plans.project(rows, columns);
    }

    private static RelNode ownRows(RelNode rows, List<RexNode> outer) {
        List<RexNode> columns = Plans.columns(rows);
        int width = columns.size() - outer.size();
        List<RexNode> same = new ArrayList<>();
        for (RexNode value : outer) {
            same.add(Calls.compare(Comparison.NOT_DISTINCT, columns.get(width + same.size()), value));
        }
        return Plans.firstColumns(LogicalFilter.create(rows, Calls.and(same)), width);
    }
}
