package dev.skein.core.memory;

import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;

/// A best-fit allocator over mapped memory. Freed ranges are merged and reused, because touching a fresh page costs
/// more than filling it; they are unmapped only to keep the process within its ceiling.
final class BlockPool {
    private static final long GROWTH = 16L << 20;

    private record Range(long address, long size) implements Comparable<Range> {
        long end() {
            return address + size;
        }

        @Override
        public int compareTo(Range other) {
            return size != other.size ? Long.compare(size, other.size) : Long.compare(address, other.address);
        }
    }

    private final NavigableSet<Range> freeBySize = new TreeSet<>();
    private final NavigableMap<Long, Range> freeByAddress = new TreeMap<>();
    private final long ceiling;
    private long mapped;

    BlockPool(long ceiling) {
        this.ceiling = ceiling;
    }

    synchronized long allocate(long size) {
        Range range = freeBySize.ceiling(new Range(0, size));
        if (range == null) {
            long length = alignUp(Math.max(size, GROWTH), Pages.HUGE_PAGE);
            trim(ceiling - length);
            range = new Range(Pages.map(length), length);
            mapped += length;
        } else {
            remove(range);
        }
        free(range.address + size, range.size - size);
        return range.address;
    }

    synchronized void free(long address, long size) {
        if (size == 0) {
            return;
        }
        long start = address;
        long end = address + size;
        Map.Entry<Long, Range> before = freeByAddress.lowerEntry(start);
        if (before != null && before.getValue().end() == start) {
            start = before.getKey();
            remove(before.getValue());
        }
        Range after = freeByAddress.get(end);
        if (after != null) {
            end = after.end();
            remove(after);
        }
        Range merged = new Range(start, end - start);
        freeBySize.add(merged);
        freeByAddress.put(start, merged);
    }

    /// Unmaps free ranges, the largest first, until at most `target` bytes are mapped or none spans a whole page.
    synchronized void trim(long target) {
        while (mapped > target && !freeBySize.isEmpty()) {
            Range range = freeBySize.last();
            long start = alignUp(range.address, Pages.PAGE);
            long end = range.end() & -Pages.PAGE;
            if (end <= start) {
                return;
            }
            remove(range);
            Pages.unmap(start, end - start);
            mapped -= end - start;
            free(range.address, start - range.address);
            free(end, range.end() - end);
        }
    }

    private void remove(Range range) {
        freeBySize.remove(range);
        freeByAddress.remove(range.address);
    }

    private static long alignUp(long value, long alignment) {
        return (value + alignment - 1) & -alignment;
    }
}
