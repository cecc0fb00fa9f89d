package dev.skein.functions.regex;

import dev.skein.core.type.Value;
import dev.skein.functions.text.Utf8;
import java.util.Arrays;

/// Matches a simple pattern straight on UTF-8, trying alternatives in the order that RE2 prefers them. It gives up
/// after a number of steps in proportion to the text.
final class Backtracker {
    private static final int STEPS_PER_BYTE = 32;

    final byte[] text;
    final int start;
    final int end;

    /// Where each group starts and ends.
    final int[] groups;

    private long budget;

    /// A part of a pattern, with all that follows it.
    sealed interface Step {}

    record Accept() implements Step {}

    record Anchor(boolean atStart, Step next) implements Step {}

    record Mark(int slot, Step next) implements Step {}

    record Either(Step first, Step second) implements Step {}

    record Literal(Value.Bytes bytes, Step next) implements Step {}

    /// Between `min` and `max` characters of a class.
    record Run(Members members, int min, int max, boolean greedy, Step next) implements Step {}

    /// A class by first byte. It holds either all characters beyond ASCII or none.
    static final class Members {
        final boolean[] has = new boolean[256];
    }

    Backtracker(byte[] text, int start, int end, int groupCount) {
        this.text = text;
        this.start = start;
        this.end = end;
        groups = new int[2 * groupCount + 2];
        budget = STEPS_PER_BYTE * (end - start + 8L);
    }

    /// If so, the answer of [#find] means nothing.
    boolean isExhausted() {
        return budget < 0;
    }

    boolean find(Step pattern, int from) {
        Arrays.fill(groups, -1);
        int last = pattern instanceof Anchor anchor && anchor.atStart ? start : end;
        for (int at = from; at <= last && budget >= 0; at = Utf8.next(text, at, end)) {
            if (match(pattern, at)) {
                groups[0] = at;
                return true;
            }
        }
        return false;
    }

    private boolean match(Step step, int at) {
        if (--budget < 0) {
            return false;
        }
        if (step instanceof Literal literal) {
            byte[] bytes = literal.bytes.value();
            int after = at + bytes.length;
            return after <= end
                    && text[at] == bytes[0]
                    && Arrays.equals(text, at, after, bytes, 0, bytes.length)
                    && match(literal.next, after);
        }
        if (step instanceof Run run) {
            return run.greedy ? longestFirst(run, at) : shortestFirst(run, at);
        }
        if (step instanceof Mark mark) {
            int before = groups[mark.slot];
            groups[mark.slot] = at;
            boolean matched = match(mark.next, at);
            groups[mark.slot] = matched ? groups[mark.slot] : before;
            return matched;
        }
        if (step instanceof Either either) {
            return match(either.first, at) || match(either.second, at);
        }
        if (step instanceof Anchor anchor) {
            return at == (anchor.atStart ? start : end) && match(anchor.next, at);
        }
        groups[1] = at;
        return true;
    }

    private boolean longestFirst(Run run, int from) {
        int least = advance(run, from, run.min);
        if (least < 0) {
            return false;
        }
        boolean[] has = run.members.has;
        int limit = run.max == Integer.MAX_VALUE ? end : Utf8.skip(text, least, end, run.max - run.min);
        int at = least;
        while (at < limit && has[text[at] & 0xFF]) {
            at++;
        }
        budget -= at - from;
        while (!match(run.next, at)) {
            if (at == least || budget < 0) {
                return false;
            }
            at = Utf8.previous(text, least, at);
        }
        return true;
    }

    private boolean shortestFirst(Run run, int from) {
        int at = advance(run, from, run.min);
        for (int count = run.min; at >= 0 && budget >= 0; count++) {
            if (match(run.next, at)) {
                return true;
            }
            at = count == run.max ? -1 : advance(run, at, 1);
        }
        return false;
    }

    /// The position after so many members, or -1.
    private int advance(Run run, int from, int count) {
        int at = from;
        for (int taken = 0; taken < count; taken++) {
            if (at == end || !run.members.has[text[at] & 0xFF]) {
                return -1;
            }
            budget--;
            at = Utf8.next(text, at, end);
        }
        return at;
    }
}
