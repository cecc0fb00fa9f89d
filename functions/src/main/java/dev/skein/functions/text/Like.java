package dev.skein.functions.text;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.vector.BytesVector;
import dev.skein.functions.define.BatchTest;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// LIKE. An instance is a constant pattern without `_`, cut at its `%` signs into literal pieces.
public final class Like implements BatchTest {
    private static final int NO_ESCAPE = Integer.MIN_VALUE;

    /// The prefix, the pieces to search for in order, and the suffix; or a single piece, to equal.
    private final Needle[] pieces;

    private Like(List<Needle> pieces) {
        this.pieces = pieces.toArray(new Needle[0]);
    }

    static Like containing(byte[] part) {
        var nothing = new Needle(new byte[0]);
        return new Like(part.length == 0 ? List.of(nothing, nothing) : List.of(nothing, new Needle(part), nothing));
    }

    /// Null if the pattern needs [#matches].
    static @Nullable Like compile(byte[] pattern, byte[] escape) {
        if (escape.length > 1) {
            return null;
        }
        List<Needle> pieces = new ArrayList<>();
        var piece = new ByteArrayOutputStream();
        for (int at = 0; at < pattern.length; at++) {
            if (escape.length == 1 && pattern[at] == escape[0]) {
                if (++at == pattern.length) {
                    return null;
                }
                piece.write(pattern[at]);
            } else if (pattern[at] == '_') {
                return null;
            } else if (pattern[at] != '%') {
                piece.write(pattern[at]);
            } else if (pieces.isEmpty() || piece.size() > 0) {
                pieces.add(new Needle(piece.toByteArray()));
                piece.reset();
            }
        }
        pieces.add(new Needle(piece.toByteArray()));
        return new Like(pieces);
    }

    int pieceCount() {
        return pieces.length;
    }

    byte[] piece(int index) {
        return Arrays.copyOf(pieces[index].padded, pieces[index].length);
    }

    /// For a pattern with at least one `%`.
    public static boolean matchesPieces(byte[] text, int start, int length, Like pattern) {
        Needle[] pieces = pattern.pieces;
        Needle prefix = pieces[0];
        Needle suffix = pieces[pieces.length - 1];
        int from = start + prefix.length;
        int to = start + length - suffix.length;
        return from <= to && prefix.isAt(text, start) && suffix.isAt(text, to) && pattern.findsFrom(1, text, from, to);
    }

    /// Whether the inner pieces from `first` on occur in order.
    private boolean findsFrom(int first, byte[] text, int start, int to) {
        int from = start;
        for (int i = first; i < pieces.length - 1; i++) {
            int found = pieces[i].find(text, from, to);
            if (found < 0) {
                return false;
            }
            from = found + pieces[i].length;
        }
        return true;
    }

    /// Searches straight through the rows for one piece, and tests only those where it occurs. That spares every other
    /// row the start and the mispredicted end of a search of its own.
    @Override
    public boolean testAll(BytesVector text, int count, long[] truth) {
        boolean floating = pieces.length > 2 && pieces[0].length == 0 && pieces[pieces.length - 1].length == 0;
        int end = floating ? packedEnd(text, count) : -1;
        if (end < 0) {
            return false;
        }
        byte[] data = text.data();
        int[] starts = text.starts();
        int[] lengths = text.lengths();
        Arrays.fill(truth, 0, count, 0);
        int found = -1;
        for (int row = 0; row < count; row++) {
            if (found < starts[row] + lengths[row] && lengths[row] > 0) {
                found = found < starts[row] ? pieces[1].find(data, starts[row], end) : found;
                if (found < 0) {
                    break;
                }
                int rest = found + pieces[1].length;
                int rowEnd = starts[row] + lengths[row];
                truth[row] = rest <= rowEnd && findsFrom(2, data, rest, rowEnd) ? 1 : 0;
            }
        }
        return true;
    }

    /// Matches any pattern. Only the last `%` is ever retried, so the time is at most the product of the lengths.
    public static boolean matches(
            byte[] text,
            int start,
            int length,
            byte[] pattern,
            int patternStart,
            int patternLength,
            byte[] escapeText,
            int escapeStart,
            int escapeLength) {
        int patternEnd = patternStart + patternLength;
        int escape = escapeLength == 0 ? NO_ESCAPE : escapeText[escapeStart];
        if (escapeLength > 0) {
            requireValid(pattern, patternStart, patternEnd, escape, escapeLength);
        }
        int end = start + length;
        int at = start;
        int next = patternStart;
        int retryAt = -1;
        int retryNext = -1;
        while (at < end || next < patternEnd) {
            boolean more = next < patternEnd;
            int escaped = more && pattern[next] == escape ? 1 : 0;
            if (more && escaped == 0 && pattern[next] == '%') {
                retryNext = ++next;
                retryAt = at;
                if (next == patternEnd) {
                    return true;
                }
            } else if (at == end) {
                return false;
            } else if (more && escaped == 0 && pattern[next] == '_') {
                at = Utf8.next(text, at, end);
                next++;
            } else if (more && pattern[next + escaped] == text[at]) {
                at++;
                next += 1 + escaped;
            } else if (retryAt >= 0) {
                retryAt = Utf8.next(text, retryAt, end);
                at = retryAt;
                next = retryNext;
            } else {
                return false;
            }
        }
        return true;
    }

    private static void requireValid(byte[] pattern, int start, int end, int escape, int escapeLength) {
        if (escapeLength > 1) {
            throw new SkeinException(ErrorCode.INVALID_INPUT, "LIKE's escape must be empty or one ASCII character");
        }
        int at = start;
        while (at < end) {
            at += pattern[at] == escape ? 2 : 1;
        }
        if (at > end) {
            throw new SkeinException(ErrorCode.INVALID_INPUT, "A LIKE pattern must not end with its escape character");
        }
    }

    /// Where the last row ends, if the rows lie in order and fill at least half of their span; otherwise -1.
    private static int packedEnd(BytesVector text, int count) {
        int[] starts = text.starts();
        int[] lengths = text.lengths();
        int first = Integer.MAX_VALUE;
        int end = 0;
        long filled = 0;
        for (int row = 0; row < count; row++) {
            if (lengths[row] > 0) {
                if (starts[row] < end) {
                    return -1;
                }
                first = Math.min(first, starts[row]);
                end = starts[row] + lengths[row];
                filled += lengths[row];
            }
        }
        return 2 * filled >= end - first ? end : -1;
    }
}
