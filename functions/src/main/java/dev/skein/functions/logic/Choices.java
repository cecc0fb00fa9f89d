package dev.skein.functions.logic;

import dev.skein.functions.define.Result;

/// Logic and choice on operands that are all computed already. The shortcuts, for batches without NULLs, do not branch.
public final class Choices {
    private Choices() {}

    public static long not(long truth) {
        return truth ^ 1;
    }

    public static long and(long left, boolean leftNull, long right, boolean rightNull, Result out) {
        long unlessNull = (leftNull ? 1 : left) & (rightNull ? 1 : right);
        return (leftNull || rightNull) && unlessNull == 1 ? out.setNull() : unlessNull;
    }

    public static long andPresent(long left, long right) {
        return left & right;
    }

    public static long or(long left, boolean leftNull, long right, boolean rightNull, Result out) {
        long unlessNull = (leftNull ? 0 : left) | (rightNull ? 0 : right);
        return (leftNull || rightNull) && unlessNull == 0 ? out.setNull() : unlessNull;
    }

    public static long orPresent(long left, long right) {
        return left | right;
    }

    public static long firstPresent(long first, boolean firstNull, long second, boolean secondNull) {
        return firstNull ? second : first;
    }

    public static long first(long first, long second) {
        return first;
    }

    public static long chooseLong(
            long test, boolean testNull, long yes, boolean yesNull, long no, boolean noNull, Result out) {
        long holds = testNull ? 0 : test;
        return isChosenNull(holds, yesNull, noNull) ? out.setNull() : blendLongs(holds, yes, no);
    }

    public static long blendLongs(long test, long yes, long no) {
        return no ^ ((yes ^ no) & -test);
    }

    public static double chooseDouble(
            long test, boolean testNull, double yes, boolean yesNull, double no, boolean noNull, Result out) {
        long holds = testNull ? 0 : test;
        return isChosenNull(holds, yesNull, noNull) ? (double) out.setNull() : blendDoubles(holds, yes, no);
    }

    public static double blendDoubles(long test, double yes, double no) {
        long bits = blendLongs(test, Double.doubleToRawLongBits(yes), Double.doubleToRawLongBits(no));
        return Double.longBitsToDouble(bits);
    }

    public static void chooseWide(
            long test,
            boolean testNull,
            long yesHigh,
            long yesLow,
            boolean yesNull,
            long noHigh,
            long noLow,
            boolean noNull,
            Result out) {
        long holds = testNull ? 0 : test;
        out.integer(blendLongs(holds, yesHigh, noHigh), chooseLong(holds, false, yesLow, yesNull, noLow, noNull, out));
    }

    public static void chooseText(
            long test,
            boolean testNull,
            byte[] yes,
            int yesStart,
            int yesLength,
            boolean yesNull,
            byte[] no,
            int noStart,
            int noLength,
            boolean noNull,
            Result out) {
        long holds = testNull ? 0 : test;
        if (isChosenNull(holds, yesNull, noNull)) {
            out.setNull();
        } else if (holds == 1) {
            out.copy(yes, yesStart, yesLength);
        } else {
            out.copy(no, noStart, noLength);
        }
    }

    private static boolean isChosenNull(long holds, boolean yesNull, boolean noNull) {
        return (yesNull || noNull) && (holds == 1 ? yesNull : noNull);
    }
}
