package dev.skein.functions.logic;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.Argument;
import dev.skein.functions.Coercions;
import dev.skein.functions.Signature;
import dev.skein.functions.define.Family;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Implementation.Trait;
import dev.skein.functions.define.Overload;
import dev.skein.functions.define.Range;
import dev.skein.functions.nested.SortKeys;
import java.util.Collections;
import java.util.List;

/// Declares the logical functions, and implements AND, OR and CASE for operands that may be computed for every row.
public final class LogicFunctions {
    private LogicFunctions() {}

    public static Family functions() {
        var family = new Family("Logic", Choices.class);
        family.define("not", "Negation").method("not", Type.BOOLEAN, Type.BOOLEAN);
        family.define("greatest", "The largest argument that is not NULL")
                .variadic(LogicFunctions::common, call -> extreme(Comparison.GREATER_OR_EQUAL, call), Overload.ANY);
        family.define("least", "The smallest argument that is not NULL")
                .variadic(LogicFunctions::common, call -> extreme(Comparison.LESS_OR_EQUAL, call), Overload.ANY);
        return family;
    }

    public static Implementation and(Expr left, Expr right) {
        return Implementation.of(Choices.class, "and", left, right)
                .with(Trait.SEES_NULLS)
                .withShortcut(
                        "andPresent",
                        bounds -> new Range(bounds[0].min() & bounds[1].min(), bounds[0].max() & bounds[1].max()));
    }

    public static Implementation or(Expr left, Expr right) {
        return Implementation.of(Choices.class, "or", left, right)
                .with(Trait.SEES_NULLS)
                .withShortcut(
                        "orPresent",
                        bounds -> new Range(bounds[0].min() | bounds[1].min(), bounds[0].max() | bounds[1].max()));
    }

    /// `yes` where the test is TRUE, and `no` elsewhere.
    public static Implementation choose(Expr test, Expr yes, Expr no) {
        String method = switch (yes.type().layout()) {
            case LONG -> "chooseLong";
            case DOUBLE -> "chooseDouble";
            case WIDE -> "chooseWide";
            case BYTES -> "chooseText";
        };
        Implementation choice =
                Implementation.of(Choices.class, method, test, yes, no).with(Trait.SEES_NULLS);
        return switch (yes.type().layout()) {
            case LONG, WIDE -> choice.withShortcut("blendLongs", bounds -> bounds[1].union(bounds[2]));
            case DOUBLE -> choice.withShortcut("blendDoubles", _ -> Range.ALL);
            case BYTES -> choice;
        };
    }

    private static Signature common(Signature proposed, List<Argument> arguments) {
        Type type = Coercions.commonType(arguments);
        return new Signature(proposed.name(), Collections.nCopies(arguments.size(), type), type);
    }

    private static Implementation extreme(Comparison wins, Expr.Call call) {
        Expr left = Implementation.half(call, false);
        Expr right = call.arguments().size() == 1 ? left : Implementation.half(call, true);
        Expr beats = new Expr.Compare(
                Comparison.NOT_DISTINCT,
                new Expr.Compare(wins, SortKeys.of(left), SortKeys.of(right)),
                new Expr.Literal(Value.TRUE, Type.BOOLEAN));
        // The two cases exclude each other, so <> is their OR, without OR's second look at the operands.
        return choose(new Expr.Compare(Comparison.NOT_EQUAL, beats, new Expr.IsNull(right)), left, right);
    }
}
