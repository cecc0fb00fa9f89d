package dev.skein.functions.number;

import static dev.skein.core.type.Type.HUGEINT;
import static dev.skein.core.type.Type.TINYINT;
import static dev.skein.functions.define.Implementation.Trait.CAN_FAIL;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.define.Calls;
import dev.skein.functions.define.Definition;
import dev.skein.functions.define.Domain;
import dev.skein.functions.define.Family;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Result;
import java.util.List;
import java.util.stream.Stream;

/// Bitwise operators on integers of every width, which all compute in 128 bits.
public final class Bits {
    private Bits() {}

    public static Family functions() {
        var family = new Family("Bits", Bits.class);
        binary(family.define("&", "Bitwise AND"), "and");
        binary(family.define("|", "Bitwise OR"), "or");
        binary(family.define("xor", "Bitwise exclusive OR"), "xor");
        Definition not = family.define("~", "Bitwise NOT");
        Definition left = family.define("<<", "Shifts left; fails on overflow or a negative operand");
        Definition right = family.define(">>", "Shifts right; 0 if the distance is negative or beyond the width");
        Definition count = family.define("bit_count", "The number of bits that are set");
        for (Type type : NumberFunctions.INTEGERS) {
            Domain domain = Domain.of(type);
            boolean signed = domain.minHigh() < 0;
            Value ones = signed ? new Value.Int(-1) : Value.wide(domain.maxHigh(), domain.maxLow());
            Expr mask = new Expr.Literal(ones, type);
            Expr width = Calls.integer(
                    Long.bitCount(domain.maxHigh()) + Long.bitCount(domain.maxLow()) + (signed ? 1L : 0L));
            not.custom(call -> Calls.rewritten("xor", type, call.arguments().getFirst(), mask), type, type);
            left.custom(call -> wide("shiftLeft", call).withConstant(domain).with(CAN_FAIL), type, type, type);
            right.custom(call -> wide("shiftRight", call, width), type, type, type);
            if (signed) {
                count.custom(call -> wide("count", call, width), TINYINT, type);
            }
        }
        return family;
    }

    public static long and(long left, long right) {
        return left & right;
    }

    public static long or(long left, long right) {
        return left | right;
    }

    public static long xor(long left, long right) {
        return left ^ right;
    }

    public static void andWide(long leftHigh, long leftLow, long rightHigh, long rightLow, Result out) {
        out.integer(leftHigh & rightHigh, leftLow & rightLow);
    }

    public static void orWide(long leftHigh, long leftLow, long rightHigh, long rightLow, Result out) {
        out.integer(leftHigh | rightHigh, leftLow | rightLow);
    }

    public static void xorWide(long leftHigh, long leftLow, long rightHigh, long rightLow, Result out) {
        out.integer(leftHigh ^ rightHigh, leftLow ^ rightLow);
    }

    public static void shiftLeft(long high, long low, long distanceHigh, long distance, Domain domain, Result out) {
        if (high < 0 || distanceHigh < 0) {
            throw new SkeinException(ErrorCode.OVERFLOW, "Neither operand of << may be negative");
        }
        int room = high != 0 ? Long.numberOfLeadingZeros(high) : Long.SIZE + Long.numberOfLeadingZeros(low);
        boolean fits = (high | low) == 0 || (distanceHigh == 0 && distance >= 0 && distance < room);
        boolean far = distance >= Long.SIZE;
        long resultHigh = far ? low << distance : (high << distance) | (low >>> 1 >>> (Long.SIZE - 1 - distance));
        long resultLow = far ? 0 : low << distance;
        if (!fits || !domain.contains(resultHigh, resultLow)) {
            throw Calls.overflow(domain.type());
        }
        out.integer(resultHigh, resultLow);
    }

    public static void shiftRight(long high, long low, long distanceHigh, long distance, long width, Result out) {
        if (distanceHigh != 0 || distance < 0 || distance >= width) {
            out.integer(0, 0);
        } else if (distance >= Long.SIZE) {
            out.integer(high >> 63, high >> distance);
        } else {
            out.integer(high >> distance, (low >>> distance) | (high << 1 << (Long.SIZE - 1 - distance)));
        }
    }

    public static long count(long high, long low, long width) {
        long count = Long.bitCount(high) + Long.bitCount(low) - (high < 0 ? 2 * Long.SIZE - width : 0);
        if (count > Byte.MAX_VALUE) {
            throw Calls.overflow(TINYINT);
        }
        return count;
    }

    private static void binary(Definition function, String method) {
        for (Type type : NumberFunctions.INTEGERS) {
            function.method(type.layout() == Layout.WIDE ? method + "Wide" : method, type, type, type);
        }
    }

    private static Implementation wide(String method, Expr.Call call, Expr... more) {
        List<Expr> arguments = Stream.concat(call.arguments().stream().map(Implementation::widened), Stream.of(more))
                .toList();
        return Implementation.of(Bits.class, method, arguments)
                .failingIf(method.equals("count")
                        && call.arguments().getFirst().type().equals(HUGEINT));
    }
}
