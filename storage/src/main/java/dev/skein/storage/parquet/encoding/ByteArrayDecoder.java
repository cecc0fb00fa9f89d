package dev.skein.storage.parquet.encoding;

import static dev.skein.storage.parquet.encoding.FormatException.require;

import dev.skein.core.ErrorCode;
import dev.skein.core.memory.Memory;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/// Finds where each byte string of a page starts and ends, moving bytes only if the encoding shares prefixes.
public final class ByteArrayDecoder {
    private static final String BAD_LENGTH = "a value is longer than its page";

    private ByteArrayDecoder() {}

    /// Writes a 4-byte offset a value to `starts` and to `ends`, and returns the bytes that they point into.
    /// `fixedLength` is 0 unless all values have that length.
    public static Cursor decode(PageValues page, int fixedLength, long starts, long ends) {
        if (fixedLength > 0) {
            return fixed(page, fixedLength, starts, ends);
        }
        return switch (page.encoding()) {
            case PLAIN -> plain(page.input(), page.skip(), page.count(), starts, ends);
            case DELTA_LENGTH_BYTE_ARRAY -> lengthsFirst(page, starts, ends);
            case DELTA_BYTE_ARRAY -> prefixed(page, starts, ends);
            default -> throw page.wrongEncoding();
        };
    }

    /// Offsets have 31 bits, less the padding of the vectors that they end up in.
    public static void requireAddressable(long bytes) {
        if (bytes > Integer.MAX_VALUE - 1024) {
            throw new FormatException(ErrorCode.LIMIT_EXCEEDED, "a block of its rows holds more than 2 GB");
        }
    }

    private static Cursor fixed(PageValues page, int length, long starts, long ends) {
        if (page.encoding() == Encoding.DELTA_LENGTH_BYTE_ARRAY) {
            throw page.wrongEncoding();
        }
        long values = FixedWidthDecoder.decode(page, Type.FIXED_LEN_BYTE_ARRAY, length);
        for (int i = 0; i < page.count(); i++) {
            Memory.putInt(starts + 4L * i, i * length);
            Memory.putInt(ends + 4L * i, (i + 1) * length);
        }
        return new Cursor(values, (long) page.count() * length);
    }

    private static Cursor plain(Cursor input, int skip, int count, long starts, long ends) {
        for (int i = 0; i < skip; i++) {
            input.take(input.readInt());
        }
        long data = input.position();
        long size = input.remaining();
        long offset = 0;
        for (int i = 0; i < count; i++) {
            long start = offset + Integer.BYTES;
            offset = start + Integer.toUnsignedLong(Memory.getInt(data + offset));
            require(offset <= size, BAD_LENGTH);
            Memory.putInt(starts + 4L * i, (int) start);
            Memory.putInt(ends + 4L * i, (int) offset);
        }
        return new Cursor(data, offset);
    }

    private static Cursor lengthsFirst(PageValues page, long starts, long ends) {
        Cursor input = page.input();
        DeltaDecoder lengths = DeltaDecoder.take(input);
        for (int i = 0; i < page.skip(); i++) {
            input.take(lengths.next() & 0xFFFF_FFFFL);
        }
        lengths.read(ends, Integer.BYTES, page.count());
        long offset = 0;
        for (int i = 0; i < page.count(); i++) {
            Memory.putInt(starts + 4L * i, (int) offset);
            offset += Integer.toUnsignedLong(Memory.getInt(ends + 4L * i));
            Memory.putInt(ends + 4L * i, (int) offset);
        }
        return input.slice(offset);
    }

    /// Each value is a prefix of the one before it and a suffix of its own, so none is longer than all suffixes are.
    private static Cursor prefixed(PageValues page, long starts, long ends) {
        Cursor input = page.input();
        DeltaDecoder prefixes = DeltaDecoder.take(input);
        DeltaDecoder suffixes = DeltaDecoder.take(input);
        long previous = page.buffers().allocate(page.skip() == 0 ? 0 : input.remaining());
        int previousLength = 0;
        for (int i = 0; i < page.skip(); i++) {
            int prefix = (int) prefixes.next();
            int suffix = (int) suffixes.next();
            require(prefix >= 0 && prefix <= previousLength, BAD_LENGTH);
            Memory.copy(input.take(suffix), previous + prefix, suffix);
            previousLength = prefix + suffix;
        }
        prefixes.read(starts, Integer.BYTES, page.count());
        suffixes.read(ends, Integer.BYTES, page.count());
        long total = prefixedSize(starts, ends, page.count(), previousLength, input.remaining());
        long data = page.buffers().allocate(total);
        int offset = 0;
        for (int i = 0; i < page.count(); i++) {
            int prefix = Memory.getInt(starts + 4L * i);
            int suffix = Memory.getInt(ends + 4L * i);
            Memory.copy(previous, data + offset, prefix);
            Memory.copy(input.take(suffix), data + offset + prefix, suffix);
            previous = data + offset;
            Memory.putInt(starts + 4L * i, offset);
            offset += prefix + suffix;
            Memory.putInt(ends + 4L * i, offset);
        }
        return new Cursor(data, total);
    }

    private static long prefixedSize(long prefixes, long suffixes, int count, int previousLength, long suffixBytes) {
        long length = previousLength;
        long unused = suffixBytes;
        long total = 0;
        for (int i = 0; i < count; i++) {
            int prefix = Memory.getInt(prefixes + 4L * i);
            int suffix = Memory.getInt(suffixes + 4L * i);
            unused -= suffix;
            require(prefix >= 0 && prefix <= length && suffix >= 0 && unused >= 0, BAD_LENGTH);
            length = (long) prefix + suffix;
            total += length;
        }
        requireAddressable(total);
        return total;
    }
}
