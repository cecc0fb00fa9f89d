package dev.skein.functions.regex;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import org.jspecify.annotations.Nullable;

/// A compiled pattern. Thread-safe.
final class Regex {
    private static final int MAX_LENGTH = 20_000;
    private static final int MAX_DEPTH = 200;
    private static final int MAX_REPEATS = 1_000;

    final Pattern pattern;

    /// The same pattern for the [Backtracker], if it is simple enough.
    final Backtracker.@Nullable Step steps;

    private Regex(Pattern pattern, Backtracker.@Nullable Step steps) {
        this.pattern = pattern;
        this.steps = steps;
    }

    /// The options are DuckDB's letters. A `whole` pattern matches all of a text or none of it.
    static Regex compile(String source, String options, boolean whole) {
        boolean ignoreCase = options.lastIndexOf('i') > options.lastIndexOf('c');
        boolean dotAll = options.replaceAll("[^smnp]", "").endsWith("s");
        String text = options.contains("l") ? Pattern.quote(source) : source;
        requireSmall(text);
        try {
            int flags = (ignoreCase ? Pattern.CASE_INSENSITIVE : 0) | (dotAll ? Pattern.DOTALL : 0);
            Pattern pattern = Pattern.compile(text, flags);
            return new Regex(pattern, ignoreCase ? null : SimplePatterns.compile(text, dotAll, whole));
        } catch (PatternSyntaxException error) {
            if (text.contains("\\C")) {
                throw new SkeinException(ErrorCode.UNSUPPORTED, "\\C is not supported in a pattern. Use a dot", error);
            }
            throw new SkeinException(
                    ErrorCode.INVALID_INPUT,
                    "Invalid regular expression: " + error.getDescription() + ": " + error.getPattern(),
                    error);
        } catch (StackOverflowError _) {
            throw tooLarge();
        }
    }

    int groupCount() {
        return pattern.groupCount();
    }

    static SkeinException tooLarge() {
        return new SkeinException(
                ErrorCode.LIMIT_EXCEEDED,
                "A regular expression is over %d characters long, nested over %d deep, or repeats over %d times"
                        .formatted(MAX_LENGTH, MAX_DEPTH, MAX_REPEATS));
    }

    /// RE2/J unrolls counted repeats, and puts no bound on those inside one another.
    private static void requireSmall(String text) {
        if (text.length() > MAX_LENGTH) {
            throw tooLarge();
        }
        long[] most = new long[MAX_DEPTH + 1];
        int depth = 0;
        long last = 1;
        int at = 0;
        while (at < text.length()) {
            char next = text.charAt(at++);
            if (next == '(') {
                if (++depth > MAX_DEPTH) {
                    throw tooLarge();
                }
                most[depth] = 1;
            } else if (next == ')' && depth > 0) {
                last = most[depth--];
            } else if (next == '{') {
                long count = 0;
                for (; at < text.length() && "0123456789,".indexOf(text.charAt(at)) >= 0; at++) {
                    boolean open = text.startsWith(",}", at);
                    char digit = text.charAt(at);
                    count = open ? count : digit == ',' ? 0 : Math.min(10 * count + digit - '0', MAX_REPEATS);
                }
                last *= Math.max(count, 1);
            } else {
                at = next == '\\' ? skipEscape(text, at) : next == '[' ? skipClass(text, at) : at;
                last = 1;
            }
            most[depth] = Math.max(most[depth], last);
            if (last > MAX_REPEATS) {
                throw tooLarge();
            }
        }
    }

    private static int skipEscape(String text, int at) {
        if (!text.startsWith("Q", at)) {
            return at + 1;
        }
        int end = text.indexOf("\\E", at);
        return end < 0 ? text.length() : end + 2;
    }

    private static int skipClass(String text, int from) {
        int first = text.startsWith("^", from) ? from + 1 : from;
        int at = first;
        while (at < text.length() && (at == first || text.charAt(at) != ']')) {
            int named = text.startsWith("[:", at) ? text.indexOf(":]", at) : -1;
            at = named >= 0 ? named + 2 : at + (text.charAt(at) == '\\' ? 2 : 1);
        }
        return at + 1;
    }
}
