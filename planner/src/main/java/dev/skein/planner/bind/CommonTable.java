package dev.skein.planner.bind;

import dev.skein.planner.algebra.Recursion;
import dev.skein.planner.algebra.SharedScan;
import dev.skein.planner.syntax.Query;
import org.jspecify.annotations.Nullable;

/// A CTE. It is bound when it is first used, and then shared, unless it is used once or reads an outer column.
final class CommonTable {
    private final Query.CommonTable syntax;
    private final Environment environment;
    private @Nullable BoundQuery shared;
    private int sharedId;
    private @Nullable BoundQuery working;

    /// `environment` is that of the definition, which does not include the table itself.
    CommonTable(Query.CommonTable syntax, Environment environment) {
        this.syntax = syntax;
        this.environment = environment;
    }

    /// What the name of a recursive CTE means in its own step.
    static CommonTable working(Query.CommonTable syntax, Environment environment, BoundQuery rows) {
        CommonTable table = new CommonTable(syntax, environment);
        table.working = rows;
        return table;
    }

    String name() {
        return syntax.name();
    }

    @Nullable
    CommonTable previous() {
        return environment.latest();
    }

    BoundQuery reference() {
        if (working != null) {
            return working;
        }
        if (shared == null) {
            BoundQuery query = syntax.recursive()
                    ? RecursionBinder.bind(syntax, environment)
                    : QueryBinder.bind(syntax.query(), environment);
            BoundQuery bound = query.renamed(syntax.columns());
            if (syntax.mentions() < 2
                    || syntax.materialized() == Query.Materialized.NEVER
                    || Correlations.readsOuterColumns(bound.plan())
                    || Recursion.variesByRound(bound.plan())) {
                return bound;
            }
            shared = bound;
            sharedId = environment.binding().nextSharedId();
        }
        boolean required = syntax.materialized() == Query.Materialized.ALWAYS;
        return new BoundQuery(new SharedScan(sharedId, name(), shared.plan(), required), shared.names());
    }
}
