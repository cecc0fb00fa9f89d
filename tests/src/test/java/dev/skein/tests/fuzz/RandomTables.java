package dev.skein.tests.fuzz;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;

/// The tables `t0`, which is empty, to `t3`. All have the same columns.
public final class RandomTables {
    public static final int COUNT = 4;

    /// Of the columns `c0`, `c1` and so on.
    static final List<Kind> KINDS = List.of(
            Kind.SMALL, Kind.SMALL, Kind.COUNT, Kind.EXTREME, Kind.REAL, Kind.MONEY, Kind.TEXT, Kind.DAY, Kind.FLAG);

    private RandomTables() {}

    /// The query that gives a table's rows.
    public static String rows(int table, long seed) {
        Dice dice = new Dice(seed * COUNT + table);
        String rows = IntStream.range(0, Math.max(1, 4 * table - 1))
                .mapToObj(_ -> KINDS.stream().map(kind -> kind.literal(dice)).collect(joining(", ", "(", ")")))
                .collect(joining(", "));
        String names = IntStream.range(0, KINDS.size())
                .mapToObj(column -> "c" + column)
                .collect(joining(", "));
        return "FROM (VALUES " + rows + ") t(" + names + ") WHERE " + (table > 0);
    }
}
