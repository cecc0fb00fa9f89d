package dev.skein.storage;

import dev.skein.core.plan.ColumnStatistics;
import dev.skein.core.plan.TableSpec;
import dev.skein.core.vector.Batch;
import java.util.List;

/// One version of a table. Thread-safe.
public interface Table {
    TableSpec spec();

    long rowCount();

    /// All rows, in the table's order.
    List<RowBlock> blocks();

    ColumnStatistics statistics(int column);

    /// Up to [Batch#MAX_ROWS] rows from all over the table, for estimates. A column is read when it is first asked for,
    /// and kept with the table's statistics.
    Batch sample();
}
