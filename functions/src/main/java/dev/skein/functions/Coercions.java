package dev.skein.functions;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Type;
import dev.skein.core.type.Type.Kind;
import dev.skein.core.type.Value;
import dev.skein.functions.define.Domain;
import dev.skein.functions.define.Overload;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// DuckDB's rules for the casts that a query need not spell out.
public final class Coercions {
    static final int IMPOSSIBLE = Integer.MAX_VALUE;

    private static final int LITERAL_DISCOUNT = 90;
    private static final int TEXT_LITERAL_COST = 20;
    static final int ANY_COST = 200;
    private static final List<Type> SIGNED = List.of(Type.SMALLINT, Type.INTEGER, Type.BIGINT, Type.HUGEINT);

    private Coercions() {}

    /// The type that holds all of the values, as in CASE, COALESCE, UNION and VALUES. Fails with BINDER.
    public static Type commonType(List<Argument> arguments) {
        return unify(arguments, "mix", (left, right) -> combine(left, right, false));
    }

    /// As [#commonType], but VARCHAR holds any value.
    public static Type unionType(List<Argument> columns) {
        return unify(columns, "mix", NestedCoercions::unite);
    }

    /// The type in which values are compared. Unlike [#commonType] it never drops decimal places, and it reads
    /// VARCHAR as the other side's type. Fails with BINDER.
    public static Type comparisonType(List<Argument> arguments) {
        return unify(arguments, "compare", (left, right) -> combine(left, right, true));
    }

    static boolean isTextLiteral(Argument argument) {
        return argument.type().kind() == Kind.VARCHAR && argument.literal() instanceof Value.Bytes;
    }

    /// Whether a value of one type is taken for the other without a CAST.
    public static boolean castsImplicitly(Type from, Type to) {
        return cost(new Argument(from, null), to) != IMPOSSIBLE;
    }

    /// How reluctant overload resolution is to pass an argument as a parameter.
    static int cost(Argument argument, Type parameter) {
        Type type = argument.type();
        if (parameter.equals(Overload.ANY)) {
            return ANY_COST;
        }
        if (parameter.isNested()) {
            return NestedCoercions.cost(argument, parameter);
        }
        if (type.kind() == parameter.kind()) {
            return 0;
        }
        if (isTextLiteral(argument)) {
            return parameter.isDecimal() ? IMPOSSIBLE : TEXT_LITERAL_COST;
        }
        if (literalFits(argument, parameter)) {
            return preference(parameter) - LITERAL_DISCOUNT;
        }
        return widens(type, parameter) ? preference(parameter) : IMPOSSIBLE;
    }

    private static int preference(Type target) {
        return switch (target.kind()) {
            case BIGINT -> 101;
            case INTEGER -> 102;
            case HUGEINT -> 103;
            case DOUBLE -> 104;
            case DECIMAL -> 105;
            case TIMESTAMP -> 120;
            case TIMESTAMPTZ -> 123;
            case VARCHAR -> 149;
            default -> 110;
        };
    }

    private static boolean literalFits(Argument argument, Type target) {
        return argument.type().isInteger()
                && target.isInteger()
                && argument.literal() instanceof Value.Int(long value)
                && Domain.of(target).range().contains(value);
    }

    private static boolean widens(Type from, Type to) {
        if (from.isInteger()) {
            return to.isInteger() ? Domain.of(to).contains(Domain.of(from)) : to.isNumeric();
        }
        return switch (from.kind()) {
            case NULL -> true;
            case JSON -> to.kind() == Kind.VARCHAR;
            case DECIMAL, FLOAT -> to.isFloating();
            case DATE -> to.kind() == Kind.TIMESTAMP || to.kind() == Kind.TIMESTAMPTZ;
            case TIMESTAMP -> to.kind() == Kind.TIMESTAMPTZ;
            default -> false;
        };
    }

    private static Type unify(List<Argument> arguments, String verb, NestedCoercions.Pairing pairing) {
        var common = new Argument(Type.NULL, null);
        for (Argument next : arguments) {
            if (common.type().kind() == Kind.NULL) {
                common = next;
            } else if (next.type().kind() != Kind.NULL && !(isTextLiteral(common) && isTextLiteral(next))) {
                Type type = pairing.combine(common, next);
                if (type == null) {
                    throw new SkeinException(
                            ErrorCode.BINDER,
                            "Cannot %s values of the types %s and %s. Cast one of them"
                                    .formatted(verb, common.type(), next.type()));
                }
                common = new Argument(type, null);
            }
        }
        return common.type();
    }

    static @Nullable Type combine(Argument first, Argument second, boolean comparing) {
        Type left = first.type();
        Type right = second.type();
        if (left.equals(right) || isTextLiteral(second)) {
            return left;
        }
        if (isTextLiteral(first)) {
            return right;
        }
        if (left.isNested() && left.kind() == right.kind()) {
            return NestedCoercions.combine(left, right, (one, other) -> combine(one, other, comparing));
        }
        if (first.literal() == null && literalFits(second, left)) {
            return left;
        }
        if (second.literal() == null && literalFits(first, right)) {
            return right;
        }
        if (left.isDecimal() || right.isDecimal()) {
            boolean exact = comparing
                    ? Domain.isExact(left) && Domain.isExact(right)
                    : left.isNumeric() && right.isNumeric() && !left.isFloating() && !right.isFloating();
            if (exact) {
                return combineDecimals(left, right, comparing || left.isInteger() || right.isInteger());
            }
        }
        if (yields(left, right, comparing)) {
            return right;
        }
        if (yields(right, left, comparing)) {
            return left;
        }
        if (left.isInteger() && right.isInteger()) {
            return SIGNED.stream()
                    .filter(wider -> widens(left, wider) && widens(right, wider))
                    .findFirst()
                    .orElseThrow();
        }
        return null;
    }

    private static boolean yields(Type from, Type to, boolean comparing) {
        return switch (from.kind()) {
            case BOOLEAN -> to.isInteger() || (comparing && to.isFloating());
            case VARCHAR -> comparing;
            default -> widens(from, to);
        };
    }

    /// When 38 digits cannot hold both, either the scale is kept and large values fail, or places are dropped.
    private static Type combineDecimals(Type first, Type second, boolean keepScale) {
        Type left = Domain.asDecimal(first);
        Type right = Domain.asDecimal(second);
        int digits = Math.max(left.precision() - left.scale(), right.precision() - right.scale());
        int scale = Math.max(left.scale(), right.scale());
        if (digits + scale <= Type.MAX_PRECISION) {
            return Type.decimal(digits + scale, scale);
        }
        return Type.decimal(Type.MAX_PRECISION, keepScale ? scale : Type.MAX_PRECISION - digits);
    }
}
