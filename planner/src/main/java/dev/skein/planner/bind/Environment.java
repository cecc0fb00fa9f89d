package dev.skein.planner.bind;

import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Names;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/// What a query can see from outside itself: the latest CTE, which leads to the earlier ones, and outer columns.
record Environment(Binding binding, @Nullable CommonTable latest, Outer outer) {
    /// The columns of the enclosing queries.
    interface Outer {
        Outer NONE = _ -> null;

        /// The column as a subquery reads it, or null if no enclosing query has it.
        @Nullable
        RexNode correlate(Expression.Column column);

        /// An aggregate that an enclosing query computes, as a subquery reads it.
        default RexNode aggregate(Expression call) {
            throw call.position().bindError("An aggregate of outer columns is not allowed here");
        }

        /// The scopes, innermost first, for suggesting a name.
        default List<Scope> scopes() {
            return List.of();
        }
    }

    static Environment root(Binding binding) {
        return new Environment(binding, null, Outer.NONE);
    }

    Environment with(CommonTable table) {
        return new Environment(binding, table, outer);
    }

    Environment inside(Outer enclosing) {
        return new Environment(binding, latest, enclosing);
    }

    @Nullable
    CommonTable commonTable(String name) {
        CommonTable table = latest;
        while (table != null && !Names.same(table.name(), name)) {
            table = table.previous();
        }
        return table;
    }

    List<String> commonTableNames() {
        List<String> names = new ArrayList<>();
        for (CommonTable table = latest; table != null; table = table.previous()) {
            names.add(table.name());
        }
        return names;
    }
}
