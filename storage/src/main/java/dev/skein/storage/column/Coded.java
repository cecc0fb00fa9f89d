package dev.skein.storage.column;

import dev.skein.core.memory.Lanes;
import dev.skein.core.memory.Memory;
import dev.skein.core.vector.DictionaryVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;

/// Codes of `width` bytes into the `size` values of a dictionary. Text stays coded in its vectors, and numbers are
/// looked up.
public record Coded(long address, int width, Values dictionary, int size) implements Values {
    @Override
    public Vector read(int start, int count, VectorBuffer into, Scratch scratch) {
        if (dictionary instanceof Texts entries) {
            DictionaryVector vector = into.codes(scratch.dictionary(entries, size), count);
            readCodes(start, count, vector.codes());
            return vector;
        }
        int[] codes = scratch.codes(count);
        readCodes(start, count, codes);
        return dictionary.gather(codes, count, into, scratch);
    }

    @Override
    public Vector gather(int[] rows, int count, VectorBuffer into, Scratch scratch) {
        if (dictionary instanceof Texts entries) {
            DictionaryVector vector = into.codes(scratch.dictionary(entries, size), count);
            gatherCodes(rows, count, vector.codes());
            return vector;
        }
        int[] codes = scratch.codes(count);
        gatherCodes(rows, count, codes);
        return dictionary.gather(codes, count, into, scratch);
    }

    @Override
    public int selectRange(long min, long max, int start, int count, int[] selected, Scratch scratch) {
        byte[] matches = count <= WordFilter.MAX_ROWS ? scratch.matches(dictionary, size, min, max) : null;
        if (matches == null) {
            return Values.super.selectRange(min, max, start, count, selected, scratch);
        }
        int[] codes = scratch.codes(count);
        readCodes(start, count, codes);
        return WordFilter.select(codes, matches, start, count, selected, scratch.notes(count));
    }

    @Override
    public int refineRange(long min, long max, int[] rows, int count, Scratch scratch) {
        byte[] matches = scratch.matches(dictionary, size, min, max);
        if (matches == null) {
            return Values.super.refineRange(min, max, rows, count, scratch);
        }
        int[] codes = scratch.codes(count);
        gatherCodes(rows, count, codes);
        return RangeFilters.refine(codes, matches, rows, count);
    }

    @Override
    public long compactSize(int rowCount) {
        return dictionary instanceof Integers integers
                ? integers.compactSize(rowCount)
                : codesSize(rowCount) + dictionary.compactSize(size);
    }

    /// Integers lose their dictionary, so that a range of values is a range of lanes.
    @Override
    public Values compact(int rowCount, long target, Scratch scratch) {
        if (dictionary instanceof Integers integers) {
            return integers.pack(this, rowCount, target, scratch);
        }
        Memory.copy(address, target, (long) width * rowCount);
        return new Coded(target, width, dictionary.compact(size, target + codesSize(rowCount), scratch), size);
    }

    private long codesSize(int rowCount) {
        return Lanes.align((long) width * rowCount);
    }

    private void readCodes(int start, int count, int[] codes) {
        long from = address + (long) width * start;
        switch (width) {
            case 1 -> Lanes.read1(from, count, codes);
            case 2 -> Lanes.read2(from, count, codes);
            default -> Memory.read(from, codes, 0, count);
        }
    }

    private void gatherCodes(int[] rows, int count, int[] codes) {
        switch (width) {
            case 1 -> Lanes.gather1(address, rows, count, codes);
            case 2 -> Lanes.gather2(address, rows, count, codes);
            default -> Lanes.gather4(address, rows, count, codes);
        }
    }
}
