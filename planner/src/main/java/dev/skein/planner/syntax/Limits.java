package dev.skein.planner.syntax;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;

/// The largest statement that the planner takes. They keep every recursion over a statement within a thread's stack.
public final class Limits {
    /// Brackets, CASE expressions, subqueries, CTEs, views and different set operators inside one another.
    public static final int NESTING = 128;

    /// Operators and joins applied to one another's results. A chain of AND or of OR does not count.
    public static final int DEPTH = 512;

    /// The literals, columns and operators of a statement, once views, stars, aliases and shorthands such as BETWEEN
    /// have been written out.
    public static final int EXPRESSIONS = 500_000;

    /// The SELECTs and tables of a statement, once views have been written out.
    public static final int RELATIONS = 20_000;

    /// The sets of one GROUP BY, once ROLLUP and CUBE have been written out.
    public static final int GROUPING_SETS = 1024;

    private Limits() {}

    public static SkeinException tooNested(Position position) {
        return exceeded(position, "Brackets, subqueries and views are nested more than " + NESTING + " deep");
    }

    public static SkeinException tooDeep(Position position) {
        return exceeded(position, "More than " + DEPTH + " operators or joins are applied to one another");
    }

    public static SkeinException exceeded(Position position, String problem) {
        return position.error(ErrorCode.LIMIT_EXCEEDED, problem, "");
    }
}
