package dev.skein.planner.optimize.order;

/// What the executor spends, in nanoseconds a row.
public final class Costs {
    /// Testing one condition or one join filter in a scan.
    public static final double TEST = 1;
    /// Fetching the columns of a row that has survived, or passing a row on.
    public static final double FETCH = 2;

    private static final double BUILD_ROW = 15;
    private static final double STORED_COLUMN = 2;
    private static final double CACHED_PROBE = 2;
    private static final double UNCACHED_PROBE = 8;
    private static final double CACHED_ROWS = 20_000;
    private static final double UNCACHED_ROWS = 500_000;
    private static final double AGGREGATED_ROW = 1;
    private static final double GROUP = 20;

    private Costs() {}

    public static double build(double rows, double width) {
        return rows * (BUILD_ROW + STORED_COLUMN * width);
    }

    public static double probe(double rows, double tableRows) {
        double uncached = Math.clamp((tableRows - CACHED_ROWS) / (UNCACHED_ROWS - CACHED_ROWS), 0, 1);
        return rows * (CACHED_PROBE + (UNCACHED_PROBE - CACHED_PROBE) * Math.sqrt(uncached));
    }

    public static double aggregate(double rows, double groups) {
        return probe(rows, groups) + rows * AGGREGATED_ROW + groups * GROUP;
    }

    /// Writing rows to a spool, or reading them back.
    public static double spool(double rows, double width) {
        return rows * STORED_COLUMN * width;
    }
}
