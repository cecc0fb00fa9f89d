package dev.skein.exchange.spool;

import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.type.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Pages in numbered partitions, appended by any number of [SpoolWriter]s, readable while they are written, and
/// charged to one account. A partition is a range of hashes or, where order matters, a morsel. Thread-safe.
public final class Spool {
    /// Where a spool's writers put their pages.
    public interface Destination {
        void add(long partition, Page page);
    }

    public record Taken(long partition, Page page) {}

    private final Destination destination;
    private final List<Type> types;
    private final int pageRows;
    private final MemoryAccount account;
    private final List<SharedDictionary> dictionaries = new ArrayList<>();
    private final NavigableMap<Long, Deque<Page>> partitions = new TreeMap<>();
    private long rowCount;
    private long sizeInBytes;

    /// No page has more than `pageRows` rows, nor may a batch that is appended.
    public Spool(List<Type> types, int pageRows, MemoryAccount account) {
        this(types, pageRows, account, null);
    }

    /// With a `destination`, the spool keeps nothing itself.
    public Spool(List<Type> types, int pageRows, MemoryAccount account, @Nullable Destination destination) {
        this.destination = destination == null ? this::add : destination;
        this.types = types;
        this.pageRows = pageRows;
        this.account = account;
        types.forEach(_ -> dictionaries.add(new SharedDictionary()));
    }

    public SpoolWriter newWriter() {
        return newWriter(destination);
    }

    /// A writer whose pages go to `target`. They share this spool's dictionaries, so they can be merged with its own.
    public SpoolWriter newWriter(Destination target) {
        ColumnBuffer[] buffers = new ColumnBuffer[types.size()];
        for (int column = 0; column < buffers.length; column++) {
            buffers[column] = ColumnBuffer.of(types.get(column).layout(), dictionaries.get(column));
        }
        return new SpoolWriter(target, buffers, pageRows, account);
    }

    public List<Type> types() {
        return types;
    }

    public synchronized void add(long partition, Page page) {
        partitions.computeIfAbsent(partition, _ -> new ArrayDeque<>()).add(page);
        rowCount += page.rowCount();
        sizeInBytes += page.sizeInBytes();
    }

    /// The rows that have been written and not taken.
    public synchronized long rowCount() {
        return rowCount;
    }

    public synchronized long sizeInBytes() {
        return sizeInBytes;
    }

    /// The partitions that hold pages, in order.
    public synchronized List<Long> partitions() {
        return List.copyOf(partitions.keySet());
    }

    /// All pages, by partition. The spool keeps them.
    public synchronized List<Page> pages() {
        List<Page> pages = new ArrayList<>();
        partitions.values().forEach(pages::addAll);
        return pages;
    }

    /// Removes all pages, for the caller to close.
    public synchronized List<Page> takeAll() {
        List<Page> pages = pages();
        partitions.clear();
        rowCount = 0;
        sizeInBytes = 0;
        return pages;
    }

    /// Removes the first page of the partitions `first` to `last`, for the caller to close.
    public synchronized @Nullable Taken take(long first, long last) {
        Map.Entry<Long, Deque<Page>> entry = partitions.ceilingEntry(first);
        if (entry == null || entry.getKey() > last) {
            return null;
        }
        long partition = entry.getKey();
        Page page = entry.getValue().remove();
        if (entry.getValue().isEmpty()) {
            partitions.remove(partition);
        }
        rowCount -= page.rowCount();
        sizeInBytes -= page.sizeInBytes();
        return new Taken(partition, page);
    }

    synchronized boolean holdsAnyUpTo(long partition) {
        return partitions.floorKey(partition) != null;
    }
}
