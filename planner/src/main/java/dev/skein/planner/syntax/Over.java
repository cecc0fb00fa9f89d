package dev.skein.planner.syntax;

import dev.skein.core.plan.WindowSpec.Edge;
import dev.skein.core.plan.WindowSpec.Exclusion;
import dev.skein.core.plan.WindowSpec.Unit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The window of a window function, with any named window written out.
public record Over(List<Expression> partition, List<Query.SortItem> order, Frame frame) {
    public record Frame(Unit unit, Bound start, Bound end, Exclusion exclusion) {
        public static final Frame DEFAULT = new Frame(
                Unit.RANGE,
                new Bound(Edge.UNBOUNDED_PRECEDING, null),
                new Bound(Edge.CURRENT_ROW, null),
                Exclusion.NO_OTHERS);
        public static final Frame WHOLE = new Frame(
                Unit.ROWS,
                new Bound(Edge.UNBOUNDED_PRECEDING, null),
                new Bound(Edge.UNBOUNDED_FOLLOWING, null),
                Exclusion.NO_OTHERS);
    }

    public record Bound(Edge edge, @Nullable Expression offset) {}
}
