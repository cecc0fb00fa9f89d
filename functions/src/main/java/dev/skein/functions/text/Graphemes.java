package dev.skein.functions.text;

import static dev.skein.core.type.Type.BIGINT;
import static dev.skein.core.type.Type.VARCHAR;
import static dev.skein.functions.define.Implementation.Trait.CAN_FAIL;

import dev.skein.core.plan.Expr;
import dev.skein.functions.define.Calls;
import dev.skein.functions.define.Family;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Implementation.Trait;
import dev.skein.functions.define.Result;
import java.text.BreakIterator;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/// Functions on what a reader sees as one character, and on Unicode's normal forms. As in DuckDB, each byte of ASCII
/// text is a grapheme.
public final class Graphemes {
    private Graphemes() {}

    public static Family functions() {
        var family = new Family("Graphemes and accents", Graphemes.class);
        family.define("length_grapheme", "The number of graphemes").method("count", BIGINT, VARCHAR);
        family.define("reverse", "The graphemes in reverse order").method("reverse", VARCHAR, VARCHAR);
        family.define("left_grapheme", "`left`, in graphemes").method("left", Trait.SLICES, VARCHAR, VARCHAR, BIGINT);
        family.define("right_grapheme", "`right`, in graphemes")
                .method("right", Trait.SLICES, VARCHAR, VARCHAR, BIGINT);
        family.define("substring_grapheme", "`substring`, in graphemes")
                .custom(Graphemes::slicing, VARCHAR, VARCHAR, BIGINT)
                .custom(Graphemes::slicing, VARCHAR, VARCHAR, BIGINT, BIGINT);
        family.define("strip_accents", "Without combining marks").method("stripAccents", VARCHAR, VARCHAR);
        family.define("nfc_normalize", "In Unicode's composed normal form").method("compose", VARCHAR, VARCHAR);
        return family;
    }

    public static long count(byte[] text, int start, int length) {
        return Utf8.isAscii(text, start, length) ? length : boundaries(text, start, length).length - 1;
    }

    public static void reverse(byte[] text, int start, int length, Result out) {
        int target = out.reserve(length);
        byte[] result = out.bytes();
        if (Utf8.isAscii(text, start, length)) {
            for (int i = 0; i < length; i++) {
                result[target + i] = text[start + length - 1 - i];
            }
            return;
        }
        int[] bounds = boundaries(text, start, length);
        for (int i = 1; i < bounds.length; i++) {
            System.arraycopy(
                    text, start + bounds[i - 1], result, target + length - bounds[i], bounds[i] - bounds[i - 1]);
        }
    }

    public static void left(byte[] text, int start, int length, long count, Result out) {
        int[] bounds = boundaries(text, start, length);
        slice(bounds, start, 0, count >= 0 ? count : bounds.length - 1 + count, out);
    }

    public static void right(byte[] text, int start, int length, long count, Result out) {
        int[] bounds = boundaries(text, start, length);
        slice(bounds, start, count >= 0 ? bounds.length - 1 - count : -Math.max(count, -length), length, out);
    }

    public static void substring(byte[] text, int start, int length, long position, long count, Result out) {
        Texts.requirePositions(position, count);
        int[] bounds = boundaries(text, start, length);
        long anchor = position >= 0 ? position - 1 : bounds.length - 1 + position;
        slice(bounds, start, Math.min(anchor, anchor + count), Math.max(anchor, anchor + count), out);
    }

    public static void stripAccents(byte[] text, int start, int length, Result out) {
        if (Utf8.isAscii(text, start, length)) {
            out.copy(text, start, length);
            return;
        }
        var kept = new StringBuilder();
        Normalizer.normalize(Utf8.string(text, start, length), Normalizer.Form.NFD)
                .codePoints()
                .filter(code -> !isMark(code))
                .forEach(kept::appendCodePoint);
        out.string(Normalizer.normalize(kept, Normalizer.Form.NFC));
    }

    public static void compose(byte[] text, int start, int length, Result out) {
        if (Utf8.isAscii(text, start, length)) {
            out.copy(text, start, length);
        } else {
            out.string(Normalizer.normalize(Utf8.string(text, start, length), Normalizer.Form.NFC));
        }
    }

    private static boolean isMark(int code) {
        int type = Character.getType(code);
        return type == Character.NON_SPACING_MARK
                || type == Character.ENCLOSING_MARK
                || type == Character.COMBINING_SPACING_MARK;
    }

    private static void slice(int[] bounds, int start, long first, long last, Result out) {
        int from = bounds[Math.clamp(first, 0, bounds.length - 1)];
        out.slice(start + from, bounds[Math.clamp(last, 0, bounds.length - 1)] - from);
    }

    /// The offset of each grapheme from `start`, and then the length.
    private static int[] boundaries(byte[] text, int start, int length) {
        if (Utf8.isAscii(text, start, length)) {
            return IntStream.rangeClosed(0, length).toArray();
        }
        String decoded = Utf8.string(text, start, length);
        BreakIterator breaks = BreakIterator.getCharacterInstance(Locale.ROOT);
        breaks.setText(decoded);
        IntStream.Builder bounds = IntStream.builder().add(0);
        int at = start;
        int from = 0;
        for (int to = breaks.next(); to != BreakIterator.DONE; to = breaks.next()) {
            at = Utf8.skip(text, at, start + length, decoded.codePointCount(from, to));
            bounds.add(at - start);
            from = to;
        }
        return bounds.build().toArray();
    }

    private static Implementation slicing(Expr.Call call) {
        List<Expr> arguments =
                Calls.followedBy(call, Calls.integer(Texts.MAX_POSITION)).subList(0, 3);
        return Implementation.of(Graphemes.class, "substring", arguments)
                .with(Trait.SLICES)
                .with(CAN_FAIL);
    }
}
