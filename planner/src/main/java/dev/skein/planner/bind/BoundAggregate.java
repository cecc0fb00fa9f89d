package dev.skein.planner.bind;

import dev.skein.core.type.Type;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/// A call of an aggregate or window function, under the name and with the arguments that the operators take.
record BoundAggregate(
        String name,
        List<RexNode> arguments,
        boolean distinct,
        @Nullable RexNode filter,
        Type type) {}
