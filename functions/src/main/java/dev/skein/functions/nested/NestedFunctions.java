package dev.skein.functions.nested;

import static dev.skein.functions.define.Overload.ANY;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.functions.Signature;
import dev.skein.functions.define.Family;
import dev.skein.functions.define.Implementation;

/// The functions on any nested value.
public final class NestedFunctions {
    private NestedFunctions() {}

    public static Family functions() {
        var family = new Family("Nested values", SortKeys.class);
        family.define(SortKeys.FUNCTION, "A BLOB that orders as a nested value does, or a HUGEINT for an INTERVAL")
                .generic((proposed, _) -> keyed(proposed), NestedFunctions::sortKey, ANY, ANY);
        return family;
    }

    private static Signature keyed(Signature proposed) {
        Type type = proposed.parameters().getFirst();
        if (!SortKeys.neededToOrder(type)) {
            throw new SkeinException(ErrorCode.BINDER, "sort_key takes a LIST, STRUCT, MAP or INTERVAL, not " + type);
        }
        return new Signature(proposed.name(), proposed.parameters(), SortKeys.keyType(type));
    }

    private static Implementation sortKey(Expr.Call call) {
        Expr value = call.arguments().getFirst();
        return value.type().isNested()
                ? Implementation.of(SortKeys.class, "ofNested", value).withConstant(value.type())
                : Implementation.of(SortKeys.class, "ofInterval", value);
    }
}
