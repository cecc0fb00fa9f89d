package dev.skein.functions.text;

import static dev.skein.core.type.Type.BOOLEAN;
import static dev.skein.core.type.Type.VARCHAR;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.define.Calls;
import dev.skein.functions.define.Definition;
import dev.skein.functions.define.Family;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Overload.Implementer;
import dev.skein.functions.define.Prepared;
import dev.skein.functions.define.Result;
import dev.skein.functions.nested.NestedBuilder;
import java.util.ArrayList;
import java.util.List;

/// Takes file paths apart, and matches them with `GLOB`.
public final class Paths {
    private static final Expr BOTH_SLASHES = Calls.text("both_slash");

    private Paths() {}

    public static Family functions() {
        var family = new Family("Paths", Paths.class);
        String slashes = "; the separator is `'both_slash'`, `'forward_slash'`, `'backslash'` or `'system'`";
        forms(family.define("parse_path", "The components" + slashes), "components", Type.list(VARCHAR));
        forms(family.define("parse_dirname", "The top directory"), "topDirectory", VARCHAR);
        forms(family.define("parse_dirpath", "All before the last component"), "directory", VARCHAR);
        Definition file = family.define("parse_filename", "The last component, perhaps without its extension");
        forms(file, "fileName", VARCHAR)
                .custom(Paths::stem, VARCHAR, VARCHAR, BOOLEAN)
                .custom(Paths::stem, VARCHAR, VARCHAR, BOOLEAN, VARCHAR);
        family.define("~~~", "`GLOB`: `*` is any bytes, `?` any one, and `[a-z]` or `[!a-z]` one of a set")
                .method("glob", BOOLEAN, VARCHAR, VARCHAR);
        return family;
    }

    /// Which slashes separate components.
    public record Slashes(boolean forward, boolean backward) {
        static Slashes named(String name) {
            return new Slashes(!name.equals("backslash"), !name.equals("forward_slash") && !name.equals("system"));
        }

        /// The first separator from `from` on, or `end`.
        int next(byte[] path, int from, int end) {
            int at = from;
            while (at < end && !separates(path[at])) {
                at++;
            }
            return at;
        }

        /// The last separator, or the position before `start`.
        int last(byte[] path, int start, int end) {
            int at = end - 1;
            while (at >= start && !separates(path[at])) {
                at--;
            }
            return at;
        }

        private boolean separates(byte character) {
            return character == '/' ? forward : character == '\\' && backward;
        }
    }

    public static void components(
            byte[] path, int start, int length, byte[] name, int at, int size, Prepared<Slashes> kinds, Result out) {
        Slashes slashes = kinds.get(name, at, size);
        NestedBuilder list = out.list(Layout.BYTES);
        int from = start;
        while (from < start + length) {
            int to = slashes.next(path, from, start + length);
            if (to > from || from == start) {
                list.addBytes(path, from, Math.max(to - from, 1));
            }
            from = to + 1;
        }
        list.finish(out);
    }

    public static void topDirectory(
            byte[] path, int start, int length, byte[] name, int at, int size, Prepared<Slashes> kinds, Result out) {
        int first = kinds.get(name, at, size).next(path, start, start + length);
        out.copy(path, start, first == start + length ? 0 : Math.max(first - start, 1));
    }

    public static void directory(
            byte[] path, int start, int length, byte[] name, int at, int size, Prepared<Slashes> kinds, Result out) {
        int last = kinds.get(name, at, size).last(path, start, start + length);
        out.copy(path, start, last == start && length == 1 ? 1 : Math.max(last - start, 0));
    }

    public static void fileName(
            byte[] path, int start, int length, byte[] name, int at, int size, Prepared<Slashes> kinds, Result out) {
        int from = kinds.get(name, at, size).last(path, start, start + length) + 1;
        out.copy(path, from, start + length - from);
    }

    public static void withoutExtension(byte[] name, int start, int length, long wanted, Result out) {
        int dot = length - 1;
        while (dot >= 0 && name[start + dot] != '.') {
            dot--;
        }
        out.copy(name, start, wanted != 0 && dot >= 0 ? dot : length);
    }

    /// Only the last star ever takes more of the text, so the time is at most the product of the lengths.
    public static boolean glob(
            byte[] text, int start, int length, byte[] pattern, int patternStart, int patternLength) {
        int patternEnd = patternStart + patternLength;
        int at = start;
        int next = patternStart;
        int afterStar = -1;
        int starEnd = start;
        while (at < start + length || next < patternEnd) {
            if (next < patternEnd && pattern[next] == '*') {
                afterStar = ++next;
                starEnd = at;
                continue;
            }
            next = at < start + length && next < patternEnd
                    ? matchOne(text[at++] & 0xFF, pattern, next, patternEnd)
                    : -1;
            if (next < 0) {
                if (afterStar < 0 || starEnd == start + length) {
                    return false;
                }
                next = afterStar;
                at = ++starEnd;
            }
        }
        return true;
    }

    /// The position after the pattern's next item, or -1 if that does not match.
    private static int matchOne(int character, byte[] pattern, int from, int end) {
        if (pattern[from] != '[') {
            int at = pattern[from] == '\\' ? from + 1 : from;
            return at < end && (pattern[from] == '?' || (pattern[at] & 0xFF) == character) ? at + 1 : -1;
        }
        boolean negated = from + 1 < end && pattern[from + 1] == '!';
        int first = from + (negated ? 2 : 1);
        boolean found = false;
        int at = first;
        while (at < end && (at == first || pattern[at] != ']')) {
            int last = at + 2 < end && pattern[at + 1] == '-' ? at + 2 : at;
            found |= character >= (pattern[at] & 0xFF) && character <= (pattern[last] & 0xFF);
            at = last + 1;
        }
        return at < end && found != negated ? at + 1 : -1;
    }

    private static Definition forms(Definition function, String method, Type result) {
        Implementer implementer = call -> {
            Expr kind = new Expr.Coalesce(
                    Calls.followedBy(call, BOTH_SLASHES).stream().skip(1).toList(), VARCHAR);
            return Implementation.of(Paths.class, method, call.arguments().getFirst(), kind)
                    .withConstant(new Prepared<>(Slashes::named));
        };
        return function.custom(implementer, result, VARCHAR).custom(implementer, result, VARCHAR, VARCHAR);
    }

    private static Implementation stem(Expr.Call call) {
        List<Expr> arguments = new ArrayList<>(call.arguments());
        Expr wanted = new Expr.Coalesce(List.of(arguments.remove(1), new Expr.Literal(Value.FALSE, BOOLEAN)), BOOLEAN);
        Expr name = new Expr.Call(call.function(), arguments, VARCHAR);
        return Implementation.of(Paths.class, "withoutExtension", name, wanted);
    }
}
