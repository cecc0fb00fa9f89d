package dev.skein.planner.optimize.estimate;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import java.util.ArrayList;
import java.util.List;

/// Classes of columns that a set of conditions makes equal.
public final class EqualColumns {
    private final List<List<Integer>> classes = new ArrayList<>();

    /// Takes note of a condition of the form `a = b`, and returns false for any other.
    public boolean add(Expr condition) {
        if (!(condition instanceof Expr.Compare(Comparison comparison, Expr.Column left, Expr.Column right))
                || comparison != Comparison.EQUAL) {
            return false;
        }
        List<Integer> merged = new ArrayList<>(classOf(left.index()));
        if (!merged.contains(right.index())) {
            merged.addAll(classOf(right.index()));
            classes.removeIf(members -> merged.contains(members.getFirst()));
            classes.add(merged);
        }
        return true;
    }

    /// The columns that equal `column`, itself included.
    public List<Integer> classOf(int column) {
        for (List<Integer> members : classes) {
            if (members.contains(column)) {
                return members;
            }
        }
        return List.of(column);
    }

    /// The classes that have more than one member.
    public List<List<Integer>> classes() {
        return classes;
    }
}
