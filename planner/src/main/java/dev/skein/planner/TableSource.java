package dev.skein.planner;

import dev.skein.core.plan.ColumnStatistics;
import dev.skein.core.plan.Expr;
import dev.skein.core.plan.TableSpec;
import dev.skein.planner.syntax.TableDefinition;

/// A stored table, as the planner sees it.
public interface TableSource {
    TableSpec spec();

    long rowCount();

    ColumnStatistics statistics(int column);

    /// The estimated share of rows, above 0, for which a condition over the table's columns is true. Never throws for
    /// a condition that fails on some row.
    double selectivity(Expr condition);

    default TableDefinition definition() {
        return TableDefinition.NONE;
    }
}
