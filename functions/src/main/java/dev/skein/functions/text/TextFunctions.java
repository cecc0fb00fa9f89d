package dev.skein.functions.text;

import static dev.skein.core.type.Type.BIGINT;
import static dev.skein.core.type.Type.BLOB;
import static dev.skein.core.type.Type.BOOLEAN;
import static dev.skein.core.type.Type.INTEGER;
import static dev.skein.core.type.Type.VARCHAR;
import static dev.skein.functions.define.Overload.ANY;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Value;
import dev.skein.functions.Argument;
import dev.skein.functions.Signature;
import dev.skein.functions.define.Calls;
import dev.skein.functions.define.Definition;
import dev.skein.functions.define.Family;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Implementation.Trait;
import dev.skein.functions.logic.Comparisons;
import java.util.Collections;
import java.util.List;

/// Declares the text functions.
public final class TextFunctions {
    private static final Expr EMPTY = new Expr.Literal(Value.text(""), VARCHAR);

    private TextFunctions() {}

    public static Family functions() {
        var family = new Family("Text", Texts.class);
        family.define("like like_escape", "`LIKE`: `%` is any text and `_` any character; the escape comes third")
                .custom(TextFunctions::like, BOOLEAN, VARCHAR, VARCHAR)
                .custom(TextFunctions::like, BOOLEAN, VARCHAR, VARCHAR, VARCHAR);
        family.define("ilike ilike_escape", "`LIKE`, ignoring case")
                .custom(TextFunctions::likeIgnoringCase, BOOLEAN, VARCHAR, VARCHAR)
                .custom(TextFunctions::likeIgnoringCase, BOOLEAN, VARCHAR, VARCHAR, VARCHAR);
        family.define("not_like_escape", "`NOT LIKE`")
                .custom(call -> unlike("like", call), BOOLEAN, VARCHAR, VARCHAR, VARCHAR);
        family.define("not_ilike_escape", "`NOT ILIKE`")
                .custom(call -> unlike("ilike", call), BOOLEAN, VARCHAR, VARCHAR, VARCHAR);
        family.define("||", "Joins two values as text; NULL if either is")
                .method("join", VARCHAR, VARCHAR, VARCHAR)
                .generic(TextFunctions::typeJoin, call -> texts("join", call.arguments()), VARCHAR, ANY, ANY);
        family.define("concat", "Joins values as text, skipping NULLs")
                .variadic((call, _) -> allText(call), TextFunctions::concat, VARCHAR);
        family.define("length len char_length character_length", "The number of characters")
                .method("length", BIGINT, VARCHAR);
        family.define("strlen", "The number of bytes").method("byteLength", BIGINT, VARCHAR);
        family.define("octet_length", "The number of bytes").method("byteLength", BIGINT, BLOB);
        family.define("upper ucase", "In upper case").method("upper", VARCHAR, VARCHAR);
        family.define("lower lcase", "In lower case").method("lower", VARCHAR, VARCHAR);
        family.define("contains", "Whether the second text occurs in the first")
                .custom(TextFunctions::contains, BOOLEAN, VARCHAR, VARCHAR);
        family.define("starts_with prefix ^@", "Whether the first text starts with the second")
                .method("startsWith", BOOLEAN, VARCHAR, VARCHAR);
        family.define("ends_with suffix", "Whether the first text ends with the second")
                .method("endsWith", BOOLEAN, VARCHAR, VARCHAR);
        family.define("instr strpos position", "Where the second text first occurs in the first, or 0")
                .method("position", BIGINT, VARCHAR, VARCHAR);
        family.define("substring substr", "The characters from a position on, or so many of them")
                .custom(call -> substring("substringFrom", call), VARCHAR, VARCHAR, BIGINT)
                .custom(call -> substring("substring", call), VARCHAR, VARCHAR, BIGINT, BIGINT);
        family.define("left", "The first n characters, or all but the last -n")
                .method("left", Trait.SLICES, VARCHAR, VARCHAR, BIGINT);
        family.define("right", "The last n characters, or all but the first -n")
                .method("right", Trait.SLICES, VARCHAR, VARCHAR, BIGINT);
        trimming(family.define("trim", "Removes spaces, or the given characters, from both ends"), Texts.Sides.BOTH);
        trimming(family.define("ltrim", "Trims the start"), Texts.Sides.LEFT);
        trimming(family.define("rtrim", "Trims the end"), Texts.Sides.RIGHT);
        family.define("replace", "Replaces every occurrence of the second text with the third")
                .method("replace", VARCHAR, VARCHAR, VARCHAR, VARCHAR);
        return family;
    }

    private static Implementation texts(String method, List<Expr> arguments) {
        return Implementation.of(Texts.class, method, arguments);
    }

    private static void trimming(Definition function, Texts.Sides sides) {
        function.custom(call -> trim("trimSpaces", call, sides), VARCHAR, VARCHAR)
                .custom(call -> trim("trim", call, sides), VARCHAR, VARCHAR, VARCHAR);
    }

    private static Implementation trim(String method, Expr.Call call, Texts.Sides sides) {
        return texts(method, call.arguments()).withConstant(sides).with(Trait.SLICES);
    }

    private static Implementation substring(String method, Expr.Call call) {
        boolean inRange = call.arguments().stream().skip(1).allMatch(TextFunctions::isPosition);
        return texts(method, call.arguments()).with(Trait.SLICES).failingIf(!inRange);
    }

    private static boolean isPosition(Expr number) {
        return switch (number) {
            case Expr.Literal(Value.Int(long value), var _) -> Texts.isPosition(value);
            case Expr.Cast cast -> cast.argument().type().equals(INTEGER);
            default -> false;
        };
    }

    private static Signature typeJoin(Signature proposed, List<Argument> arguments) {
        boolean blobs = arguments.stream().allMatch(argument -> argument.type().equals(BLOB));
        return blobs ? new Signature(proposed.name(), proposed.parameters(), BLOB) : allText(proposed);
    }

    private static Signature allText(Signature proposed) {
        return new Signature(
                proposed.name(), Collections.nCopies(proposed.parameters().size(), VARCHAR), VARCHAR);
    }

    private static Implementation concat(Expr.Call call) {
        Expr left = Implementation.half(call, false);
        Expr right = call.arguments().size() == 1 ? EMPTY : Implementation.half(call, true);
        return texts("joinSkippingNulls", List.of(left, right)).with(Trait.SEES_NULLS);
    }

    private static Implementation contains(Expr.Call call) {
        return call.arguments().getLast() instanceof Expr.Literal(Value.Bytes(byte[] part), var _)
                ? like(call.arguments().getFirst(), Like.containing(part))
                : texts("contains", call.arguments());
    }

    private static Implementation like(Expr.Call call) {
        return like(call.arguments().get(0), call.arguments().get(1), escape(call));
    }

    private static Implementation likeIgnoringCase(Expr.Call call) {
        return like(lower(call.arguments().get(0)), lower(call.arguments().get(1)), escape(call));
    }

    private static Implementation unlike(String function, Expr.Call call) {
        return Calls.rewritten("not", BOOLEAN, new Expr.Call(function, call.arguments(), BOOLEAN));
    }

    private static Expr escape(Expr.Call call) {
        return call.arguments().size() == 3 ? call.arguments().getLast() : EMPTY;
    }

    private static Expr lower(Expr text) {
        if (text instanceof Expr.Literal(Value.Bytes bytes, var _)) {
            int[] codes =
                    bytes.toString().codePoints().map(Character::toLowerCase).toArray();
            return new Expr.Literal(Value.text(new String(codes, 0, codes.length)), VARCHAR);
        }
        return new Expr.Call("lower", List.of(text), VARCHAR);
    }

    private static Implementation like(Expr text, Expr pattern, Expr escape) {
        if (pattern instanceof Expr.Literal(Value.Bytes(byte[] patternBytes), var _)
                && escape instanceof Expr.Literal(Value.Bytes(byte[] escapeBytes), var _)) {
            Like compiled = Like.compile(patternBytes, escapeBytes);
            if (compiled != null) {
                return like(text, compiled);
            }
        }
        return Implementation.of(Like.class, "matches", text, pattern, escape).failingIf(!escape.equals(EMPTY));
    }

    private static Implementation like(Expr text, Like pattern) {
        int count = pattern.pieceCount();
        if (count == 1) {
            return Comparisons.compare(Comparison.EQUAL, text, piece(pattern, 0));
        }
        boolean openStart = pattern.piece(0).length == 0;
        boolean openEnd = pattern.piece(count - 1).length == 0;
        if (count == 2 && openEnd) {
            return texts("startsWith", List.of(text, piece(pattern, 0)));
        }
        if (count == 2 && openStart) {
            return texts("endsWith", List.of(text, piece(pattern, 1)));
        }
        return Implementation.of(Like.class, "matchesPieces", text).withConstant(pattern);
    }

    private static Expr piece(Like pattern, int index) {
        return new Expr.Literal(new Value.Bytes(pattern.piece(index)), VARCHAR);
    }
}
