package dev.skein.functions.regex;

import com.google.re2j.Matcher;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Finds a pattern in one text. Positions are in the text's array. The [Backtracker] goes first, and RE2/J takes over
/// if that runs out of steps, so the time is linear.
final class Search {
    private final Regex regex;
    private final Backtracker state;
    private @Nullable Matcher matcher;

    Search(Regex regex, byte[] text, int start, int length) {
        this.regex = regex;
        state = new Backtracker(text, start, start + length, regex.groupCount());
    }

    /// For a pattern that was compiled to match whole texts.
    boolean matchesWhole() {
        return search(state.start, true);
    }

    boolean find(int from) {
        return search(from, false);
    }

    /// Negative if the group took no part in the match.
    int start(int group) {
        return matcher == null ? state.groups[2 * group] : inArray(matcher.start(group));
    }

    int end(int group) {
        return matcher == null ? state.groups[2 * group + 1] : inArray(matcher.end(group));
    }

    int length(int group) {
        return end(group) - start(group);
    }

    private int inArray(int position) {
        return position < 0 ? position : state.start + position;
    }

    private boolean search(int from, boolean whole) {
        if (matcher == null) {
            if (regex.steps != null) {
                boolean found = state.find(regex.steps, from);
                if (!state.isExhausted()) {
                    return found;
                }
            }
            matcher = regex.pattern.matcher(Arrays.copyOfRange(state.text, state.start, state.end));
        }
        try {
            return whole ? matcher.matches() : matcher.find(from - state.start);
        } catch (StackOverflowError _) {
            throw Regex.tooLarge();
        }
    }
}
