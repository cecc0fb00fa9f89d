package dev.skein.planner.bind;

import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Position;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/// A column of a SELECT's result. `aliased` is its expression if the query gave it its name.
record Output(
        String name,
        RexNode node,
        Position position,
        @Nullable Expression aliased) {}
