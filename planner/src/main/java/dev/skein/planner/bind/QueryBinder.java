package dev.skein.planner.bind;

import dev.skein.core.ErrorCode;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Names;
import dev.skein.planner.syntax.Query;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/// Binds any query, by handing it to the binder for its kind.
final class QueryBinder {
    private QueryBinder() {}

    static BoundQuery bind(Query written, Environment environment) {
        Query query = environment.binding().catalog().sortDefaults().writeInto(written);
        Budget budget = environment.binding().budget();
        budget.enterQuery(query.position());
        BoundQuery bound = query instanceof Query.With with
                ? body(with.body(), define(with, environment))
                : body(query, environment);
        budget.leaveQuery();
        return bound;
    }

    private static BoundQuery body(Query query, Environment environment) {
        return switch (query) {
            case Query.Select select -> SelectBinder.bind(select, null, environment);
            case Query.Values values -> ValuesBinder.bind(values, environment);
            case Query.SetOperation set ->
                SetOperationBinder.bind(set, environment).query();
            case Query.Ordered ordered
            when ordered.input() instanceof Query.Select select -> SelectBinder.bind(select, ordered, environment);
            case Query.Ordered ordered -> order(ordered, environment);
            case Query.With _ -> bind(query, environment);
        };
    }

    private static Environment define(Query.With with, Environment outside) {
        Environment environment = outside;
        Set<String> names = new HashSet<>();
        for (Query.CommonTable table : with.tables()) {
            environment.binding().budget().countRelation(table.position());
            if (!names.add(Names.key(table.name()))) {
                throw table.position().bindError("The CTE " + Names.quote(table.name()) + " is defined twice");
            }
            environment = environment.with(new CommonTable(table, environment));
        }
        return environment;
    }

    /// Orders a finished result. A key is a column by the name that any branch gives it, or else an expression.
    private static BoundQuery order(Query.Ordered ordered, Environment environment) {
        SetOperationBinder.Branches input = SetOperationBinder.branches(ordered.input(), environment);
        Scope scope = Scope.of(input.query(), null);
        List<RexNode> columns = Plans.columns(scope.plan());
        Ordering ordering = new Ordering(ordered, scope, environment, scope.width(), key -> {
            int named = namedColumn(key, input.names(), environment);
            if (named >= 0) {
                return named;
            }
            columns.add(new ExpressionBinder(environment, scope, Clause.plain("this ORDER BY")).bind(key));
            return columns.size() - 1;
        });
        RelNode plan =
                columns.size() == scope.width() ? scope.plan() : Plans.project(scope.plan(), columns, null, scope);
        return new BoundQuery(ordering.apply(plan), input.query().names());
    }

    private static int namedColumn(Expression key, List<List<String>> branches, Environment environment) {
        String name = key instanceof Expression.Column column
                ? column.name()
                : environment.binding().dialect().columnName(key);
        for (List<String> names : branches) {
            int[] matches = IntStream.range(0, names.size())
                    .filter(column -> key instanceof Expression.Column
                            ? Names.same(names.get(column), name)
                            : names.get(column).equals(name))
                    .toArray();
            if (matches.length > 1) {
                throw key.position()
                        .error(
                                ErrorCode.BINDER,
                                "More than one column is named " + Names.quote(name),
                                "Give its number");
            }
            if (matches.length == 1) {
                return matches[0];
            }
        }
        return -1;
    }
}
