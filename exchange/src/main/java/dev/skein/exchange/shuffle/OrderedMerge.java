package dev.skein.exchange.shuffle;

import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.vector.Batch;
import dev.skein.exchange.spool.Page;
import dev.skein.exchange.spool.PageBatch;
import dev.skein.exchange.spool.PageFormat;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/// Merges the workers' shares of a result by partition, which restores the order of a scan or of a sort. It holds one
/// page of each.
public final class OrderedMerge implements AutoCloseable {
    /// One worker's pages, in the order of their partitions.
    public interface Share {
        /// Waits for the next parcel, which is valid until the next call; null at the end.
        @Nullable
        Parcel next();
    }

    private record Head(long partition, Page page, Share share) {}

    private final MemoryAccount account;
    private final PriorityQueue<Head> heads = new PriorityQueue<>(Comparator.comparingLong(Head::partition));
    private final PageBatch batch = new PageBatch();
    private List<? extends Share> unstarted;
    private @Nullable Head current;

    /// Closing the merge closes `account`.
    public OrderedMerge(List<? extends Share> shares, MemoryAccount account) {
        this.unstarted = shares;
        this.account = account;
    }

    /// The next rows, valid until the next call; null once every share has ended.
    public @Nullable Batch next() {
        unstarted.forEach(this::advance);
        unstarted = List.of();
        if (current != null) {
            current.page.close();
            advance(current.share);
        }
        current = heads.poll();
        return current == null ? null : batch.all(current.page);
    }

    private void advance(Share share) {
        Parcel parcel = share.next();
        if (parcel != null) {
            heads.add(new Head(parcel.partition(), PageFormat.read(parcel.header(), parcel.data(), account), share));
        }
    }

    @Override
    public void close() {
        account.close();
    }
}
