package dev.skein.planner.bind;

import dev.skein.planner.algebra.SharedScan;
import dev.skein.planner.syntax.Query;
import org.jspecify.annotations.Nullable;

/// A CTE. It is bound when it is first used, and then shared, unless it is used once or reads an outer column.
final class CommonTable {
    private final Query.CommonTable syntax;
    private final Environment environment;
    private @Nullable BoundQuery shared;
    private int sharedId;

    /// `environment` is that of the definition, which does not include the table itself.
    CommonTable(Query.CommonTable syntax, Environment environment) {
        this.syntax = syntax;
        this.environment = environment;
    }

    String name() {
        return syntax.name();
    }

    @Nullable
    CommonTable previous() {
        return environment.latest();
    }

    BoundQuery reference() {
        if (shared == null) {
            BoundQuery bound = QueryBinder.bind(syntax.query(), environment).renamed(syntax.columns());
            if (syntax.mentions() < 2 || Correlations.readsOuterColumns(bound.plan())) {
                return bound;
            }
            shared = bound;
            sharedId = environment.binding().nextSharedId();
        }
        return new BoundQuery(new SharedScan(sharedId, name(), shared.plan()), shared.names());
    }
}
