package dev.skein.planner.algebra;

import dev.skein.core.plan.Comparison;
import dev.skein.core.type.Type;
import dev.skein.functions.nested.SortKeys;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/// Stand-ins for values whose bits do not compare as SQL does: nested values and INTERVALs. Operators know only bits,
/// so whatever sorts, groups or joins must do so by these. Any other value is its own key, and NULL's key is NULL.
/// [Calls#compare] applies them itself.
public final class Keys {
    private Keys() {}

    /// For ORDER BY and `<`.
    public static RexNode forOrder(RexNode value) {
        return SortKeys.neededToOrder(RelTypes.typeOf(value)) ? key(value) : value;
    }

    /// For GROUP BY, PARTITION BY, DISTINCT and `=`.
    public static RexNode forEquality(RexNode value) {
        return SortKeys.neededToMatch(RelTypes.typeOf(value)) ? key(value) : value;
    }

    public static RexNode of(Comparison comparison, RexNode value) {
        return switch (comparison) {
            case EQUAL, NOT_EQUAL, DISTINCT, NOT_DISTINCT -> forEquality(value);
            default -> forOrder(value);
        };
    }

    private static RexNode key(RexNode value) {
        Type key = SortKeys.keyType(RelTypes.typeOf(value));
        return Calls.function(SortKeys.FUNCTION, true, List.of(value), key);
    }
}
