package dev.skein.planner.optimize.plan;

import dev.skein.core.plan.Expr;
import dev.skein.planner.algebra.RelTypes;
import dev.skein.planner.optimize.scalar.Conditions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;

/// Refers to the columns of a relation, and finds and renumbers the columns that expressions read.
public final class Columns {
    private static final int MAX_SUBSTITUTED_NODES = 500;

    private Columns() {}

    public static int count(RelNode rel) {
        return rel.getRowType().getFieldCount();
    }

    public static Expr.Column of(RelNode rel, int index) {
        return new Expr.Column(
                index,
                RelTypes.toType(rel.getRowType().getFieldList().get(index).getType()));
    }

    /// A new list, which the caller may add to.
    public static List<Expr> of(RelNode rel) {
        return of(rel, 0, count(rel));
    }

    /// A new list of the columns from `start` up to `end`.
    public static List<Expr> of(RelNode rel, int start, int end) {
        List<Expr> columns = new ArrayList<>(end - start);
        for (int index = start; index < end; index++) {
            columns.add(of(rel, index));
        }
        return columns;
    }

    public static BitSet readBy(Expr expression) {
        return readBy(List.of(expression));
    }

    public static BitSet readBy(List<Expr> expressions) {
        BitSet columns = new BitSet();
        collect(expressions, columns);
        return columns;
    }

    /// Whether every column that the expression reads, if any, is from `start` up to `end`.
    public static boolean within(Expr expression, int start, int end) {
        BitSet columns = readBy(expression);
        return columns.isEmpty() || (columns.nextSetBit(0) >= start && columns.length() <= end);
    }

    public static boolean arePlain(List<Expr> expressions) {
        for (Expr expression : expressions) {
            if (!(expression instanceof Expr.Column)) {
                return false;
            }
        }
        return true;
    }

    public static Expr shift(Expr expression, int distance) {
        return distance == 0 ? expression : expression.mapColumns(column -> column + distance);
    }

    public static List<Expr> shift(List<Expr> expressions, int distance) {
        return renumber(expressions, column -> column + distance);
    }

    public static List<Expr> renumber(List<Expr> expressions, IntUnaryOperator change) {
        List<Expr> renumbered = new ArrayList<>(expressions.size());
        for (Expr expression : expressions) {
            renumbered.add(expression.mapColumns(change));
        }
        return renumbered;
    }

    /// Replaces each column by its definition.
    public static Expr substitute(Expr expression, List<Expr> definitions) {
        return expression instanceof Expr.Column column
                ? definitions.get(column.index())
                : expression.mapChildren(child -> substitute(child, definitions));
    }

    /// Whether a substitution is safe: it repeats nothing that is not deterministic, and has not grown large, as
    /// definitions that are built on definitions do exponentially.
    public static boolean mayReplace(Expr original, Expr substituted) {
        return size(substituted) <= Math.max(size(original), MAX_SUBSTITUTED_NODES)
                && Conditions.isDeterministic(substituted);
    }

    private static int size(Expr expression) {
        int size = 1;
        for (Expr child : expression.children()) {
            size += size(child);
        }
        return size;
    }

    private static void collect(List<Expr> expressions, BitSet columns) {
        for (Expr expression : expressions) {
            if (expression instanceof Expr.Column column) {
                columns.set(column.index());
            } else {
                collect(expression.children(), columns);
            }
        }
    }
}
