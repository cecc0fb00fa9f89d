package dev.skein.planner.bind;

import dev.skein.planner.Catalog;
import dev.skein.planner.Parameters;
import dev.skein.planner.Runner;
import dev.skein.planner.dialect.Dialect;
import dev.skein.planner.syntax.Query;
import dev.skein.planner.syntax.View;

/// Binds one statement.
public final class Binder {
    private final Binding binding;

    public Binder(Catalog catalog, Runner runner, Dialect dialect) {
        this(catalog, runner, dialect, Parameters.none());
    }

    public Binder(Catalog catalog, Runner runner, Dialect dialect, Parameters parameters) {
        this.binding = new Binding(catalog, runner, dialect, parameters);
    }

    public BoundQuery bind(Query query) {
        return QueryBinder.bind(query, Environment.root(binding));
    }

    /// Binds a view as if it were already stored.
    public BoundQuery bind(View view) {
        return binding.tables().definition(view);
    }
}
