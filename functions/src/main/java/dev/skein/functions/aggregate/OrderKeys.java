package dev.skein.functions.aggregate;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.functions.define.Family;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Overload;
import dev.skein.functions.define.Result;
import dev.skein.functions.define.TextBuilder;
import dev.skein.functions.nested.Nested;
import dev.skein.functions.nested.SortKeys;
import java.util.Arrays;

/// The function `order_key`: one byte string for the keys of an ORDER BY inside an aggregate. An ordered aggregate
/// reads tuples of its value and this key.
public final class OrderKeys {
    public static final String FUNCTION = "order_key";

    private static final int KEY_FIELD = 1;

    private OrderKeys() {}

    public static Family functions() {
        var family = new Family("Ordering", OrderKeys.class);
        family.define(
                        FUNCTION,
                        "A BLOB that orders as a STRUCT's fields do, given a letter for each: `a` ascending, `d`"
                                + " descending, a capital for NULLs first")
                .custom(OrderKeys::implement, Type.BLOB, Overload.STRUCT, Type.VARCHAR);
        return family;
    }

    public static char letter(boolean descending, boolean nullsFirst) {
        char letter = descending ? 'd' : 'a';
        return nullsFirst ? Character.toUpperCase(letter) : letter;
    }

    private static Implementation implement(Expr.Call call) {
        return Implementation.of(OrderKeys.class, "of", call.arguments())
                .withConstant(call.arguments().getFirst().type());
    }

    public static void of(
            byte[] data, int start, int length, byte[] letters, int first, int count, Type type, Result out) {
        TextBuilder key = out.builder();
        for (int field = 0; field < type.children().size(); field++) {
            int letter = field < count ? letters[first + field] : 'a';
            if (Nested.isNull(data, start, field)) {
                key.put(Character.isUpperCase(letter) ? 0 : 0xFF);
                continue;
            }
            int from = key.length();
            SortKeys.appendElement(type.member(field), data, start, field, key);
            for (int at = from; Character.toLowerCase(letter) == 'd' && at < key.length(); at++) {
                key.bytes()[at] = (byte) ~key.bytes()[at];
            }
        }
        out.text(key);
    }

    /// Compares the keys of two tuples.
    static int compare(byte[] left, int leftTuple, byte[] right, int rightTuple) {
        int leftStart = Nested.start(left, leftTuple, KEY_FIELD);
        int rightStart = Nested.start(right, rightTuple, KEY_FIELD);
        return Arrays.compareUnsigned(
                left,
                leftStart,
                leftStart + Nested.length(left, leftTuple, KEY_FIELD),
                right,
                rightStart,
                rightStart + Nested.length(right, rightTuple, KEY_FIELD));
    }
}
