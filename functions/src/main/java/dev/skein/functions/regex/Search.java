package dev.skein.functions.regex;

import com.google.re2j.Matcher;
import dev.skein.functions.text.Utf8;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Finds a pattern in one text. Positions are in the text's array. The [Backtracker] goes first, and RE2/J takes over
/// if that runs out of steps, so the time is linear.
final class Search {
    private final Regex regex;
    private final Backtracker state;
    private @Nullable Matcher matcher;

    /// Where in the array each UTF-16 unit of the matcher's text starts, and then the end.
    private int[] offsets = {};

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

    /// RE2/J is given a string because, on bytes, it lets `^` match after any character beyond ASCII.
    private String decode() {
        String text = Utf8.string(state.text, state.start, state.end - state.start);
        offsets = new int[text.length() + 1];
        offsets[0] = state.start;
        for (int i = 0; i < text.length(); i++) {
            char unit = text.charAt(i);
            offsets[i + 1] = offsets[i] + (unit < 0x80 ? 1 : unit < 0x800 || Character.isSurrogate(unit) ? 2 : 3);
        }
        return text;
    }

    private int inArray(int position) {
        return position < 0 ? position : offsets[position];
    }

    private boolean search(int from, boolean whole) {
        if (matcher == null) {
            if (regex.steps != null) {
                boolean found = state.find(regex.steps, from);
                if (!state.isExhausted()) {
                    return found;
                }
            }
            matcher = regex.pattern.matcher(decode());
        }
        try {
            return whole ? matcher.matches() : matcher.find(Arrays.binarySearch(offsets, from));
        } catch (StackOverflowError _) {
            throw Regex.tooLarge();
        }
    }
}
