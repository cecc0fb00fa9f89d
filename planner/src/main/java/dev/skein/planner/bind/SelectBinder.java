package dev.skein.planner.bind;

import dev.skein.core.type.Type;
import dev.skein.planner.algebra.AggregateCalls;
import dev.skein.planner.algebra.RelTypes;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Names;
import dev.skein.planner.syntax.Position;
import dev.skein.planner.syntax.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/// Binds a SELECT together with its ORDER BY, whose keys may be columns that the SELECT list leaves out.
final class SelectBinder {
    private final Query.Select select;
    private final Environment environment;
    private final Scope scope;
    private final Grouping grouping;
    private final List<Output> outputs;

    /// The outputs, then the sort keys that are not among them.
    private final List<RexNode> columns = new ArrayList<>();

    private SelectBinder(Query.Select select, Environment environment) {
        this.select = select;
        this.environment = environment;
        this.scope = select.from() == null
                ? ExpressionBinder.withoutColumns(environment, "SELECT").scope()
                : FromBinder.bind(select.from(), environment);
        this.grouping = new Grouping(scope);
        this.outputs = SelectList.bind(select.items(), environment, scope, grouping);
    }

    static BoundQuery bind(Query.Select select, Query.@Nullable Ordered ordered, Environment environment) {
        environment.binding().budget().countRelation(select.position());
        return new SelectBinder(select, environment).bind(ordered);
    }

    private BoundQuery bind(Query.@Nullable Ordered ordered) {
        Position position = select.position();
        if (outputs.isEmpty()) {
            throw position.bindError("EXCLUDE leaves no column to select");
        }
        outputs.forEach(output -> columns.add(output.node()));
        RelNode plan = scope.plan();
        if (select.where() != null) {
            Expression condition = new StarExpansion(environment, scope).condition(select.where());
            plan = Plans.filter(plan, binder(Clause.of("WHERE", null, outputs)).condition(condition), scope);
        }
        if (select.groupBy() != null) {
            groupBy(select.groupBy());
        }
        RexNode having =
                select.having() == null ? null : binder(afterGrouping("HAVING")).condition(select.having());
        RexNode qualify = select.qualify() == null
                ? null
                : binder(afterGrouping("QUALIFY")).condition(select.qualify());
        List<Integer> distinctOn = select.distinctOn().stream()
                .flatMap(key -> new StarExpansion(environment, scope).expressions(key).stream())
                .map(this::distinctColumn)
                .toList();
        Ordering ordering =
                ordered == null ? null : new Ordering(ordered, scope, environment, outputs.size(), this::sortColumn);
        if (isAggregated()) {
            RelNode aggregation = grouping.plan(plan, environment.binding());
            qualify = qualify == null ? null : grouping.lift(qualify, aggregation, position);
            columns.replaceAll(column -> grouping.lift(column, aggregation, position));
            plan = having == null
                    ? aggregation
                    : Plans.filter(aggregation, grouping.lift(having, aggregation, position), scope);
        }
        plan = windows(plan, qualify);
        List<String> names = outputs.stream().map(Output::name).toList();
        plan = Plans.project(plan, columns, new ArrayList<>(names), scope);
        if (!distinctOn.isEmpty()) {
            plan = DistinctOn.firstRows(plan, distinctOn, ordering == null ? List.of() : ordering.keys(), scope);
        } else if (select.distinct()) {
            plan = distinct(plan);
        }
        return new BoundQuery(
                Plans.firstColumns(ordering == null ? plan : ordering.apply(plan), outputs.size()), names);
    }

    /// Computes the window functions of the columns and of QUALIFY, and applies the latter.
    private RelNode windows(RelNode input, @Nullable RexNode qualify) {
        List<RexNode> all = new ArrayList<>(columns);
        if (qualify != null) {
            all.add(qualify);
        }
        if (all.stream().noneMatch(Windows::occurIn)) {
            if (qualify != null) {
                throw select.position().bindError("QUALIFY needs a window function, in itself or in the SELECT list");
            }
            return input;
        }
        Windows windows = new Windows(input, all, scope);
        columns.replaceAll(windows::lift);
        return qualify == null ? windows.plan() : Plans.filter(windows.plan(), windows.lift(qualify), scope);
    }

    private int distinctColumn(Expression key) {
        int ordinal = Ordering.ordinal(key, outputs.size(), "DISTINCT ON");
        return ordinal >= 0 ? ordinal : sortColumn(key);
    }

    private boolean isAggregated() {
        return (select.groupBy() != null && !select.groupBy().all()) || select.having() != null || !grouping.isEmpty();
    }

    /// Once rows are grouped, an alias is preferred to a column that is no longer there.
    private Clause afterGrouping(String name) {
        return isAggregated()
                ? new Clause(name, grouping, outputs, grouping::isKey)
                : Clause.of(name, grouping, outputs);
    }

    private ExpressionBinder binder(Clause clause) {
        return new ExpressionBinder(environment, scope, clause);
    }

    private void groupBy(Query.GroupBy groupBy) {
        if (groupBy.all()) {
            groupByAll();
        }
        Clause clause = Clause.of("GROUP BY", null, outputs);
        List<RexNode> keys = new ArrayList<>();
        for (Expression key : groupBy.keys()) {
            int item = Ordering.ordinal(key, outputs.size(), "GROUP BY");
            if (item < 0
                    && key instanceof Expression.Column name
                    && name.parts().size() == 1
                    && scope.matches(name).isEmpty()) {
                item = clause.aliasIndex(name.name());
            }
            keys.add(item >= 0 ? outputs.get(item).node() : binder(clause).bind(key));
            grouping.addKey(keys.getLast(), key.position());
        }
        groupBy.sets()
                .forEach(set -> grouping.addSet(set.stream().map(keys::get).toList()));
    }

    /// A constant is no key.
    private void groupByAll() {
        for (Output output : outputs) {
            boolean readsColumns =
                    !Correlations.columnsRead(output.node(), scope).isEmpty();
            if (readsColumns && !grouping.holdsAggregate(output.node()) && !Windows.occurIn(output.node())) {
                grouping.addKey(output.node(), output.position());
            }
        }
    }

    /// A bare name is an alias before it is a column.
    private int sortColumn(Expression key) {
        Clause clause = afterGrouping("ORDER BY");
        if (key instanceof Expression.Column name && name.parts().size() == 1) {
            int alias = clause.aliasIndex(name.name());
            if (alias >= 0) {
                return alias;
            }
            int[] named = IntStream.range(0, outputs.size())
                    .filter(index -> Names.same(outputs.get(index).name(), name.name()))
                    .toArray();
            if (named.length == 1) {
                return named[0];
            }
        }
        RexNode node = binder(clause).bind(key);
        if (!columns.contains(node)) {
            columns.add(node);
        }
        return columns.indexOf(node);
    }

    /// A sort key outside the SELECT list comes from any of the rows that are merged.
    private RelNode distinct(RelNode input) {
        List<Type> types = RelTypes.toTypes(input.getRowType());
        List<AggregateCall> sortKeys = new ArrayList<>();
        for (int column = outputs.size(); column < types.size(); column++) {
            sortKeys.add(AggregateCalls.of(
                    "any_value", types.get(column), List.of(column), false, AggregateCalls.NO_FILTER));
        }
        return Plans.aggregate(input, outputs.size(), sortKeys);
    }
}
