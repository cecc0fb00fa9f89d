package dev.skein.functions.text;

import static dev.skein.core.type.Type.BIGINT;
import static dev.skein.core.type.Type.BLOB;
import static dev.skein.core.type.Type.INTEGER;
import static dev.skein.core.type.Type.VARCHAR;
import static dev.skein.functions.define.Implementation.Trait.CAN_FAIL;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.functions.Signature;
import dev.skein.functions.define.Calls;
import dev.skein.functions.define.Family;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Implementation.Trait;
import dev.skein.functions.define.Result;
import dev.skein.functions.define.TextBuilder;
import dev.skein.functions.nested.NestedBuilder;
import java.util.Collections;
import java.util.List;

/// Functions that pad, repeat, split and splice text.
public final class Reshaping {
    private static final long MAX_BYTES = 1 << 30;

    private Reshaping() {}

    public static Family functions() {
        var family = new Family("Reshaping text", Reshaping.class);
        family.define("lpad", "Cuts to a length, or pads on the left")
                .method("padLeft", CAN_FAIL, VARCHAR, VARCHAR, INTEGER, VARCHAR);
        family.define("rpad", "Cuts to a length, or pads on the right")
                .method("padRight", CAN_FAIL, VARCHAR, VARCHAR, INTEGER, VARCHAR);
        family.define("repeat", "So many copies")
                .method("repeat", CAN_FAIL, BLOB, BLOB, BIGINT)
                .method("repeat", CAN_FAIL, VARCHAR, VARCHAR, BIGINT);
        family.define("translate", "Maps each character of the second text to that of the third, or to none")
                .method("translate", VARCHAR, VARCHAR, VARCHAR, VARCHAR);
        family.define("overlay", "Puts the second text in place of some characters from a position on")
                .custom(Reshaping::overlaying, VARCHAR, VARCHAR, VARCHAR, BIGINT)
                .custom(Reshaping::overlaying, VARCHAR, VARCHAR, VARCHAR, BIGINT, BIGINT);
        family.define("concat_ws", "Joins values with the first between them, skipping NULLs")
                .variadic((call, _) -> typeJoining(call), Reshaping::joining, VARCHAR);
        family.define("string_split str_split string_to_array split", "The pieces between separators")
                .method("split", Trait.SEES_NULLS, Type.list(VARCHAR), VARCHAR, VARCHAR);
        family.define("split_part", "One piece between separators; a negative number counts from the end")
                .method("splitPart", Trait.SLICES, VARCHAR, VARCHAR, VARCHAR, BIGINT);
        family.define("ascii", "The code of the first character, or 0").method("ascii", INTEGER, VARCHAR);
        family.define("unicode ord", "The code of the first character, or -1").method("unicode", INTEGER, VARCHAR);
        family.define("chr", "The character with a code").method("character", CAN_FAIL, VARCHAR, INTEGER);
        family.define("bit_length", "The number of bits").method("bitLength", BIGINT, VARCHAR);
        return family;
    }

    public static void padLeft(
            byte[] text, int start, int length, long width, byte[] pad, int padStart, int padLength, Result out) {
        TextBuilder result = out.builder();
        pad(width - Utf8.countCharacters(text, start, length), pad, padStart, padLength, result);
        out.text(result.append(text, start, Utf8.skip(text, start, start + length, width) - start));
    }

    public static void padRight(
            byte[] text, int start, int length, long width, byte[] pad, int padStart, int padLength, Result out) {
        TextBuilder result = out.builder().append(text, start, Utf8.skip(text, start, start + length, width) - start);
        pad(width - Utf8.countCharacters(text, start, length), pad, padStart, padLength, result);
        out.text(result);
    }

    public static void repeat(byte[] text, int start, int length, long count, Result out) {
        long copies = length == 0 ? 0 : Math.clamp(count, 0, MAX_BYTES + 1);
        requireShort(copies * length);
        int target = out.reserve(copies * length);
        for (int copy = 0; copy < copies; copy++) {
            System.arraycopy(text, start, out.bytes(), target + copy * length, length);
        }
    }

    public static void translate(
            byte[] text,
            int start,
            int length,
            byte[] old,
            int oldStart,
            int oldLength,
            byte[] fresh,
            int freshStart,
            int freshLength,
            Result out) {
        TextBuilder result = out.builder();
        int freshEnd = freshStart + freshLength;
        int at = start;
        while (at < start + length) {
            int next = Utf8.next(text, at, start + length);
            int found = Utf8.find(old, oldStart, oldStart + oldLength, text, at, next - at);
            if (found < 0) {
                result.append(text, at, next - at);
            } else {
                int from =
                        Utf8.skip(fresh, freshStart, freshEnd, Utf8.countCharacters(old, oldStart, found - oldStart));
                result.append(fresh, from, Utf8.skip(fresh, from, freshEnd, 1) - from);
            }
            at = next;
        }
        out.text(result);
    }

    /// A negative count stands for the length of the new part.
    public static void overlay(
            byte[] text, int start, int length, byte[] part, int at, int size, long position, long count, Result out) {
        int end = start + length;
        long first = Math.max(position, Long.MIN_VALUE + 1) - 1;
        long replaced = count < 0 ? Utf8.countCharacters(part, at, size) : count;
        long last = first > 0 && first + replaced < 0 ? Long.MAX_VALUE : first + replaced;
        int resume = Utf8.skip(text, start, end, last);
        TextBuilder result = out.builder().append(text, start, Utf8.skip(text, start, end, first) - start);
        out.text(result.append(part, at, size).append(text, resume, end - resume));
    }

    public static void dropPrefix(byte[] text, int start, int length, long bytes, Result out) {
        int dropped = (int) Math.min(bytes, length);
        out.slice(start + dropped, length - dropped);
    }

    /// An empty separator splits into characters, and a NULL one splits nothing.
    public static void split(
            byte[] text,
            int start,
            int length,
            boolean isNull,
            byte[] mark,
            int at,
            int size,
            boolean none,
            Result out) {
        if (isNull) {
            out.setNull();
            return;
        }
        NestedBuilder list = out.list(Layout.BYTES);
        int end = start + length;
        int from = start;
        for (int to = none ? -1 : cut(text, from, end, mark, at, size);
                to >= 0;
                to = cut(text, from, end, mark, at, size)) {
            list.addBytes(text, from, to - from);
            from = to + size;
        }
        list.addBytes(text, from, end - from).finish(out);
    }

    public static void splitPart(
            byte[] text, int start, int length, byte[] mark, int at, int size, long number, Result out) {
        int end = start + length;
        long wanted = number;
        if (number < 0) {
            wanted += 2;
            for (int to = cut(text, start, end, mark, at, size);
                    to >= 0;
                    to = cut(text, to + size, end, mark, at, size)) {
                wanted++;
            }
        }
        int from = start;
        int to = cut(text, from, end, mark, at, size);
        for (; wanted > 1 && to >= 0; wanted--) {
            from = to + size;
            to = cut(text, from, end, mark, at, size);
        }
        out.slice(from, wanted != 1 ? 0 : (to < 0 ? end : to) - from);
    }

    public static long ascii(byte[] text, int start, int length) {
        return Math.max(unicode(text, start, length), 0);
    }

    public static long unicode(byte[] text, int start, int length) {
        return length == 0 ? -1 : Utf8.codePoint(text, start, Utf8.next(text, start, start + length));
    }

    public static void character(long code, Result out) {
        if (!Character.isValidCodePoint((int) code) || Character.getType((int) code) == Character.SURROGATE) {
            throw Calls.invalid("No character has the code " + code);
        }
        out.text(out.builder().codePoint((int) code));
    }

    public static long bitLength(byte[] text, int start, int length) {
        return (long) Byte.SIZE * length;
    }

    /// Where the piece that starts at `from` ends, or -1 if it is the last.
    private static int cut(byte[] text, int from, int end, byte[] mark, int at, int size) {
        if (size > 0) {
            return Utf8.find(text, from, end, mark, at, size);
        }
        int next = Utf8.next(text, from, end);
        return next < end ? next : -1;
    }

    private static void pad(long missing, byte[] pad, int start, int length, TextBuilder result) {
        if (missing <= 0) {
            return;
        }
        int characters = Utf8.countCharacters(pad, start, length);
        if (characters == 0) {
            throw Calls.invalid("Text cannot be padded with empty text");
        }
        requireShort(missing / characters * length);
        for (long copies = missing / characters; copies > 0; copies--) {
            result.append(pad, start, length);
        }
        result.append(pad, start, Utf8.skip(pad, start, start + length, missing % characters) - start);
    }

    private static void requireShort(long bytes) {
        if (bytes > MAX_BYTES) {
            throw new SkeinException(ErrorCode.LIMIT_EXCEEDED, "A text value is longer than 1 GB");
        }
    }

    private static Implementation overlaying(Expr.Call call) {
        List<Expr> arguments = Calls.followedBy(call, Calls.integer(-1)).subList(0, 4);
        return Implementation.of(Reshaping.class, "overlay", arguments);
    }

    private static Signature typeJoining(Signature proposed) {
        if (proposed.parameters().size() < 2) {
            throw new SkeinException(ErrorCode.BINDER, "concat_ws takes a separator and at least one value");
        }
        if (proposed.parameters().stream().anyMatch(type -> type.kind() == Type.Kind.LIST)) {
            throw new SkeinException(
                    ErrorCode.UNSUPPORTED, "concat_ws of a LIST is not supported. Use array_to_string");
        }
        return new Signature(
                proposed.name(), Collections.nCopies(proposed.parameters().size(), VARCHAR), VARCHAR);
    }

    /// Puts the separator before every value that is not NULL, and drops the first.
    private static Implementation joining(Expr.Call call) {
        Expr separator = call.arguments().getFirst();
        List<Expr> parts = call.arguments().stream()
                .skip(1)
                .<Expr>map(value -> new Expr.Call("||", List.of(separator, value), VARCHAR))
                .toList();
        Expr bytes = new Expr.Call("strlen", List.of(separator), BIGINT);
        return Implementation.of(Reshaping.class, "dropPrefix", new Expr.Call("concat", parts, VARCHAR), bytes)
                .with(Trait.SLICES);
    }
}
