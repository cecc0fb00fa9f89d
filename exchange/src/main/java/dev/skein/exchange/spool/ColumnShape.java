package dev.skein.exchange.spool;

import dev.skein.core.memory.PackedLongs;
import dev.skein.core.vector.Dictionary;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What decides how a column is laid out in a [Page].
///
/// @param min with `max`, the bounds of the numbers, or of the lengths for text
/// @param textBytes the total length of the text
/// @param dictionary present for the form CODES
public record ColumnShape(
        Form form,
        long min,
        long max,
        boolean nullable,
        long textBytes,
        @Nullable Dictionary dictionary) {

    public enum Form {
        LONGS,
        DOUBLES,
        WIDE,
        /// Text as codes into the dictionary that all pages of a spool share.
        CODES,
        TEXT
    }

    /// The shape that holds a column of all the pages, of which there is at least one.
    public static ColumnShape of(List<Page> pages, int column) {
        ColumnShape shape = pages.getFirst().column(column).shape();
        for (Page page : pages.subList(1, pages.size())) {
            shape = shape.union(page.column(column).shape());
        }
        return shape;
    }

    private ColumnShape union(ColumnShape other) {
        Dictionary latest =
                dictionary == null || other.dictionary == null ? null : longer(dictionary, other.dictionary);
        Form wider = form.compareTo(other.form) >= 0 ? form : other.form;
        Form common = wider == Form.CODES && latest == null ? Form.TEXT : wider;
        return new ColumnShape(
                common,
                Math.min(min, other.min),
                Math.max(max, other.max),
                nullable || other.nullable,
                textBytes + other.textBytes,
                latest);
    }

    /// The dictionary that the other is the start of, or null if their codes mean different things.
    private static @Nullable Dictionary longer(Dictionary left, Dictionary right) {
        for (int code = 0; !left.equals(right) && code < Math.min(left.size(), right.size()); code++) {
            if (!left.entries().value(code).equals(right.entries().value(code))) {
                return null;
            }
        }
        return left.size() >= right.size() ? left : right;
    }

    /// The least and greatest value of each array that the column is stored in, one after the other.
    long[] laneBounds() {
        return switch (form) {
            case LONGS -> new long[] {min, max, 0, 0, 0, nullable ? 1 : 0};
            case DOUBLES -> new long[] {Long.MIN_VALUE, Long.MAX_VALUE, 0, 0, 0, nullable ? 1 : 0};
            case WIDE ->
                new long[] {Long.MIN_VALUE, Long.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE, 0, nullable ? 1 : 0};
            case CODES -> new long[] {0, dictionary == null ? 0 : dictionary.size() - 1, 0, 0, 0, nullable ? 1 : 0};
            case TEXT -> new long[] {0, textBytes, min, max, 0, nullable ? 1 : 0};
        };
    }

    long sizeInBytes(int rows) {
        long[] bounds = laneBounds();
        long size = form == Form.TEXT ? aligned(textBytes) : 0;
        for (int lane = 0; lane < bounds.length; lane += 2) {
            size += aligned((long) rows * PackedLongs.widthOf(bounds[lane], bounds[lane + 1]));
        }
        return size;
    }

    static long aligned(long bytes) {
        return (bytes + 7) & -8L;
    }
}
