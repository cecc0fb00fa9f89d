package dev.skein.planner.bind;

import dev.skein.planner.syntax.Limits;
import dev.skein.planner.syntax.Position;

/// Holds a statement to the [Limits] as views, CTEs and aliases are written out, which can multiply its size. Nothing
/// is bound after a failure, so a level that throws need not be left.
final class Budget {
    private int nesting;
    private int depth;
    private int expressions;
    private int relations;

    void enterQuery(Position position) {
        if (++nesting > Limits.NESTING + 1) {
            throw Limits.tooNested(position);
        }
    }

    void leaveQuery() {
        nesting--;
    }

    /// For an expression or a join.
    void enter(Position position) {
        if (++depth > Limits.DEPTH + Limits.NESTING) {
            throw Limits.tooDeep(position);
        }
        countExpression(position);
    }

    void countExpression(Position position) {
        if (++expressions > Limits.EXPRESSIONS) {
            throw Limits.exceeded(position, "The statement has more than " + Limits.EXPRESSIONS + " expressions");
        }
    }

    void leave() {
        depth--;
    }

    void countRelation(Position position) {
        if (++relations > Limits.RELATIONS) {
            throw Limits.exceeded(position, "The statement has more than " + Limits.RELATIONS + " SELECTs and tables");
        }
    }
}
