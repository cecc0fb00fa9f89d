package dev.skein.planner.distribute;

import dev.skein.core.plan.PlanNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;

/// A tree of operators, and where its rows are.
///
/// @param single whether they are all on the first worker, which alone runs the tree
/// @param hashKeys for each key whose hash decides a row's worker, the columns that hold it; empty if none does
record Placed(PlanNode node, boolean single, List<Set<Integer>> hashKeys) {
    static Placed anywhere(PlanNode node) {
        return new Placed(node, false, List.of());
    }

    static Placed onOneWorker(PlanNode node) {
        return new Placed(node, true, List.of());
    }

    static Placed hashed(PlanNode node, List<Integer> keys) {
        return new Placed(node, false, keys.stream().map(Set::of).toList());
    }

    /// An operator above this tree that leaves rows and columns where they are.
    Placed under(PlanNode parent) {
        return new Placed(parent, single, hashKeys);
    }

    /// An operator above this tree, which has each of its columns in the given columns of its own.
    Placed under(PlanNode parent, IntFunction<List<Integer>> copies) {
        List<Set<Integer>> keys = new ArrayList<>();
        for (Set<Integer> columns : hashKeys) {
            Set<Integer> kept = new HashSet<>();
            columns.forEach(column -> kept.addAll(copies.apply(column)));
            keys.add(kept);
        }
        return new Placed(parent, single, keys.stream().anyMatch(Set::isEmpty) ? List.of() : keys);
    }

    /// For each hash key, the position of a column among `columns` that holds it. Empty unless all are among them.
    List<Integer> hashKeysAmong(List<Integer> columns) {
        List<Integer> positions = new ArrayList<>();
        for (Set<Integer> key : hashKeys) {
            positions.add(key.stream().mapToInt(columns::indexOf).max().orElse(-1));
        }
        return positions.contains(-1) ? List.of() : positions;
    }
}
