package dev.skein.planner.bind;

import dev.skein.planner.Catalog;
import dev.skein.planner.Parameters;
import dev.skein.planner.Runner;
import dev.skein.planner.algebra.Algebra;
import dev.skein.planner.dialect.Dialect;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.apache.calcite.plan.RelOptCluster;

/// What all parts of the binder share while they bind one statement.
final class Binding {
    private final RelOptCluster cluster = Algebra.newCluster();
    private final Budget budget = new Budget();
    private final Catalog catalog;
    private final Runner runner;
    private final long startMicros = Instant.EPOCH.until(Instant.now(), ChronoUnit.MICROS);
    private final Dialect dialect;
    private final Parameters parameters;
    private final Coercer coercer;
    private final Constants constants;
    private final StoredTables tables;
    private int sharedTables;
    private int volatileCalls;

    Binding(Catalog catalog, Runner runner, Dialect dialect, Parameters parameters) {
        this.parameters = parameters;
        this.catalog = catalog;
        this.runner = runner;
        this.dialect = dialect;
        this.coercer = new Coercer(dialect);
        this.constants = new Constants(runner);
        this.tables = new StoredTables(catalog, this);
    }

    /// For binding something whose failure the statement survives.
    Binding apart() {
        return new Binding(catalog, runner, dialect, parameters);
    }

    Catalog catalog() {
        return catalog;
    }

    RelOptCluster cluster() {
        return cluster;
    }

    /// The one moment that `now()` gives throughout the statement.
    long startMicros() {
        return startMicros;
    }

    Budget budget() {
        return budget;
    }

    Dialect dialect() {
        return dialect;
    }

    Parameters parameters() {
        return parameters;
    }

    Coercer coercer() {
        return coercer;
    }

    Constants constants() {
        return constants;
    }

    StoredTables tables() {
        return tables;
    }

    /// How many calls of functions such as `random` have been bound so far.
    int volatileCalls() {
        return volatileCalls;
    }

    void countVolatileCall() {
        volatileCalls++;
    }

    int nextSharedId() {
        return sharedTables++;
    }
}
