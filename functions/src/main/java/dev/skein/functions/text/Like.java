package dev.skein.functions.text;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.vector.BytesVector;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// LIKE. An instance is a constant pattern without `_`, cut at its `%` signs into literal pieces.
public final class Like {
    private static final int NO_ESCAPE = Integer.MIN_VALUE;

    /// The prefix, the pieces to search for in order, and the suffix; or a single piece, to equal. All are padded.
    private final byte[][] pieces;

    private Like(byte[][] pieces) {
        this.pieces = pieces;
    }

    /// Null if the pattern needs [#matches].
    static @Nullable Like compile(byte[] pattern, byte[] escape) {
        if (escape.length > 1) {
            return null;
        }
        List<byte[]> pieces = new ArrayList<>();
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
                pieces.add(pad(piece));
                piece.reset();
            }
        }
        pieces.add(pad(piece));
        return new Like(pieces.toArray(new byte[0][]));
    }

    int pieceCount() {
        return pieces.length;
    }

    byte[] piece(int index) {
        return Arrays.copyOf(pieces[index], size(pieces[index]));
    }

    /// For a pattern with at least one `%`.
    public static boolean matchesPieces(byte[] text, int start, int length, Like pattern) {
        byte[][] pieces = pattern.pieces;
        byte[] prefix = pieces[0];
        byte[] suffix = pieces[pieces.length - 1];
        int from = start + size(prefix);
        int to = start + length - size(suffix);
        if (from > to
                || (size(prefix) > 0 && !Utf8.same(text, start, prefix, 0, size(prefix)))
                || (size(suffix) > 0 && !Utf8.same(text, to, suffix, 0, size(suffix)))) {
            return false;
        }
        for (int i = 1; i < pieces.length - 1; i++) {
            int found = Utf8.find(text, from, to, pieces[i], 0, size(pieces[i]));
            if (found < 0) {
                return false;
            }
            from = found + size(pieces[i]);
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

    private static byte[] pad(ByteArrayOutputStream piece) {
        return Arrays.copyOf(piece.toByteArray(), piece.size() + BytesVector.PADDING);
    }

    private static int size(byte[] padded) {
        return padded.length - BytesVector.PADDING;
    }
}
