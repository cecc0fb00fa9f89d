package dev.skein.functions.regex;

import dev.skein.core.type.Value;
import dev.skein.functions.regex.Backtracker.Members;
import dev.skein.functions.regex.Backtracker.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Compiles a valid pattern for the [Backtracker], if it has only literals, ASCII classes, repeats of one character,
/// `^`, `$`, alternatives, and groups that occur at most once. Such a pattern recurses no deeper than it is long.
final class SimplePatterns {
    private static final int MAX_LENGTH = 500;
    private static final int MAX_COUNT_DIGITS = 4;

    private final String source;
    private final boolean dotAll;
    private int at;
    private int groups;
    private boolean simple = true;

    /// Given what follows a part of the pattern, gives the step that starts it.
    private interface Part extends UnaryOperator<Step> {}

    private SimplePatterns(String source, boolean dotAll) {
        this.source = source;
        this.dotAll = dotAll;
    }

    static @Nullable Step compile(String source, boolean dotAll, boolean whole) {
        if (source.length() > MAX_LENGTH) {
            return null;
        }
        var parser = new SimplePatterns(source, dotAll);
        Part pattern = parser.alternatives();
        if (!parser.simple) {
            return null;
        }
        Step accept = new Backtracker.Accept();
        return whole
                ? new Backtracker.Anchor(true, pattern.apply(new Backtracker.Anchor(false, accept)))
                : pattern.apply(accept);
    }

    private Part alternatives() {
        List<Part> parts = new ArrayList<>();
        while (simple && at < source.length() && !isAt("|)")) {
            parts.add(item());
        }
        Part first = next -> {
            Step step = next;
            for (Part part : parts.reversed()) {
                step = part.apply(step);
            }
            return step;
        };
        if (!simple || !accept("|")) {
            return first;
        }
        Part rest = alternatives();
        return next -> new Backtracker.Either(first.apply(next), rest.apply(next));
    }

    private Part item() {
        if (accept("(")) {
            return group();
        }
        if (isAt("^$")) {
            boolean atStart = source.charAt(at++) == '^';
            return next -> new Backtracker.Anchor(atStart, next);
        }
        simple &= !isAt("*+?{");
        var members = new Members();
        if (accept(".")) {
            Arrays.fill(members.has, true);
            members.has['\n'] = dotAll;
        } else if (accept("[")) {
            characterClass(members);
        } else if (!namedClass(members)) {
            int code = character();
            if (!isAt("*+?{")) {
                return next -> literal(Character.toString(code), next);
            }
            include(members, code, code);
        }
        return repeated(members);
    }

    private static Step literal(String text, Step next) {
        return next instanceof Backtracker.Literal(Value.Bytes more, Step after)
                ? new Backtracker.Literal((Value.Bytes) Value.text(text + more), after)
                : new Backtracker.Literal((Value.Bytes) Value.text(text), next);
    }

    private Part group() {
        int slot = accept("?:") ? 0 : 2 * ++groups;
        Part inner = alternatives();
        simple &= accept(")");
        Part whole = slot == 0
                ? inner
                : next -> new Backtracker.Mark(slot, inner.apply(new Backtracker.Mark(slot + 1, next)));
        if (accept("??")) {
            return next -> new Backtracker.Either(next, whole.apply(next));
        }
        return accept("?") ? next -> new Backtracker.Either(whole.apply(next), next) : whole;
    }

    private Part repeated(Members members) {
        if (accept("{")) {
            int min = count();
            int max = !accept(",") ? min : isAt("}") ? Integer.MAX_VALUE : count();
            simple &= accept("}");
            return run(members, min, max);
        }
        if (!isAt("*+?")) {
            return run(members, 1, 1);
        }
        char symbol = source.charAt(at++);
        return run(members, symbol == '+' ? 1 : 0, symbol == '?' ? 1 : Integer.MAX_VALUE);
    }

    private Part run(Members members, int min, int max) {
        boolean greedy = !accept("?");
        return next -> new Backtracker.Run(members, min, max, greedy, next);
    }

    private int count() {
        int from = at;
        while (isAt("0123456789")) {
            at++;
        }
        simple &= at > from && at - from <= MAX_COUNT_DIGITS && (at - from == 1 || source.charAt(from) != '0');
        return simple ? Integer.parseInt(source, from, at, 10) : 0;
    }

    private void characterClass(Members members) {
        boolean negated = accept("^");
        do {
            simple &= !isAt("[");
            if (!namedClass(members)) {
                int first = character();
                include(members, first, !source.startsWith("-]", at) && accept("-") ? character() : first);
            }
        } while (simple && !accept("]"));
        for (int code = 0; code < members.has.length; code++) {
            members.has[code] ^= negated;
        }
    }

    private boolean namedClass(Members members) {
        if (!isAt("\\") || "dDsSwW".indexOf(source.charAt(at + 1)) < 0) {
            return false;
        }
        char name = source.charAt(at + 1);
        at += 2;
        for (int code = 0; code < members.has.length; code++) {
            boolean member = switch (Character.toLowerCase(name)) {
                case 'd' -> Character.isDigit(code);
                case 's' -> " \t\n\f\r".indexOf(code) >= 0;
                default -> code == '_' || Character.isLetterOrDigit(code);
            };
            members.has[code] |= (member && code < 0x80) != Character.isUpperCase(name);
        }
        return true;
    }

    private void include(Members members, int first, int last) {
        simple &= first <= last && last < 0x80;
        if (simple) {
            Arrays.fill(members.has, first, last + 1, true);
        }
    }

    private int character() {
        boolean escaped = accept("\\");
        int code = source.codePointAt(at);
        at += Character.charCount(code);
        int control = escaped ? "nrt".indexOf(code) : -1;
        simple &= !escaped || control >= 0 || !Character.isLetterOrDigit(code);
        return control >= 0 ? "\n\r\t".charAt(control) : code;
    }

    private boolean isAt(String any) {
        return at < source.length() && any.indexOf(source.charAt(at)) >= 0;
    }

    private boolean accept(String expected) {
        boolean found = source.startsWith(expected, at);
        at += found ? expected.length() : 0;
        return found;
    }
}
