package dev.skein.planner.explain;

import dev.skein.core.plan.JoinKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Names the columns of joins and aggregates. A build column whose name is taken gets a prime, as in `id = id'`.
final class ColumnNames {
    private ColumnNames() {}

    /// The columns that the join's conditions read.
    static List<String> pair(List<String> probe, List<String> build) {
        List<String> names = new ArrayList<>(probe);
        Set<String> taken = new HashSet<>(probe);
        for (String name : build) {
            StringBuilder unique = new StringBuilder(name);
            while (!taken.add(unique.toString())) {
                unique.append('\'');
            }
            names.add(unique.toString());
        }
        return names;
    }

    /// Describes an aggregate by its output columns, of which the first `keys` are the groups.
    static String aggregate(List<String> names, int keys) {
        return "Aggregate" + (keys == 0 ? "" : " by " + String.join(", ", names.subList(0, keys)))
                + (keys == names.size() ? "" : ": " + String.join(", ", names.subList(keys, names.size())));
    }

    static List<String> output(JoinKind kind, List<String> probe, List<String> build) {
        if (kind.emitsMark()) {
            return pair(probe, List.of("mark"));
        }
        if (!kind.emitsProbeColumns()) {
            return build;
        }
        return kind.emitsBuildColumns() ? pair(probe, build) : probe;
    }
}
