package dev.skein.planner.bind;

import dev.skein.planner.syntax.Names;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/// What the expressions of a clause may use besides columns.
///
/// @param name for messages
/// @param grouping collects the aggregates, and is null where there may be none
/// @param items the items of the SELECT list whose aliases are in sight
/// @param beatsAlias whether a column is preferred to an alias of the same name
/// @param parameters those of the enclosing lambdas, the innermost last
record Clause(
        String name,
        @Nullable Grouping grouping,
        List<Output> items,
        Predicate<RexNode> beatsAlias,
        List<LambdaBinder.Parameter> parameters) {
    Clause(String name, @Nullable Grouping grouping, List<Output> items, Predicate<RexNode> beatsAlias) {
        this(name, grouping, items, beatsAlias, List.of());
    }

    Clause with(List<LambdaBinder.Parameter> inLambda) {
        return new Clause(name, grouping, items, beatsAlias, inLambda);
    }

    static Clause plain(String name) {
        return of(name, null, List.of());
    }

    static Clause of(String name, @Nullable Grouping grouping, List<Output> items) {
        return new Clause(name, grouping, items, _ -> true);
    }

    /// The number of the last item with an alias, or -1.
    int aliasIndex(String alias) {
        int index = items.size() - 1;
        while (index >= 0
                && !(items.get(index).aliased() != null
                        && Names.same(items.get(index).name(), alias))) {
            index--;
        }
        return index;
    }
}
