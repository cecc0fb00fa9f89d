package dev.skein.planner.optimize.estimate;

import java.util.function.IntFunction;

/// What a relation is expected to hold. Columns are estimated only when asked for, since that may read a table.
///
/// @param work the nanoseconds spent on making the rows, as far as a join filter can save them
public record Estimate(double rows, double work, IntFunction<Column> columns) {
    public Estimate {
        rows = Math.max(1, rows);
    }

    /// What one column is expected to hold.
    ///
    /// @param domain the distinct values that the column draws from, before filters on other columns
    /// @param distinct the distinct values that are left
    /// @param tableRows the size of the table that the column comes from
    /// @param reachable whether a join filter on the column gets to a scan
    /// @param mean a typical value if the column is a positive number, and otherwise 0
    public record Column(double domain, double distinct, double tableRows, boolean reachable, double mean) {
        public Column {
            domain = Math.max(1, domain);
            distinct = Math.clamp(distinct, 1, domain);
        }

        Column(double domain, double distinct, double tableRows, boolean reachable) {
            this(domain, distinct, tableRows, reachable, 0);
        }

        /// A column of which nothing is known is taken to be unique.
        static Column unknown(double rows) {
            return new Column(rows, rows, rows, false);
        }

        /// After a random `share` of `rows` rows has been kept: a value survives if one of its rows does.
        Column thinned(double rows, double share) {
            double surviving = share >= 1 ? 1 : 1 - Math.pow(1 - share, Math.max(1, rows / distinct));
            return new Column(domain, distinct * surviving, tableRows, reachable, mean);
        }

        /// After a condition on this very column has kept `share` of its values.
        Column narrowed(double share) {
            return new Column(domain * share, distinct * share, tableRows * share, reachable);
        }

        Column atMost(double values) {
            return new Column(domain, Math.min(distinct, values), tableRows, reachable, mean);
        }

        Column unreachable() {
            return new Column(domain, distinct, tableRows, false, mean);
        }
    }

    public Column column(int index) {
        return columns.apply(index).atMost(rows);
    }
}
