package dev.skein.storage.parquet.page;

import dev.skein.core.memory.Block;
import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.memory.MemoryBudget;
import dev.skein.storage.file.FileIdentity;
import dev.skein.storage.parquet.encoding.Buffers;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Keeps a page that several blocks of a large row group need until the last of them has had it, so that it is
/// decompressed once. Pages that are left over, because blocks were skipped, give way to newer ones and to queries.
public final class SharedPages {
    private record Key(FileIdentity file, long position) {}

    private static final class Entry {
        int pins;
        int usesLeft;
        /// Written under the entry's own lock, while it is pinned.
        @Nullable
        Block body;
    }

    private final MemoryAccount account;
    private final long capacity;
    private final Map<Key, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);

    public SharedPages(MemoryBudget budget) {
        this.account = budget.account("A Parquet page");
        this.capacity = budget.limit() / 8;
    }

    /// The address of the page's body, valid until `holder` is closed. `uses` blocks are expected to ask for it.
    public long pin(FileIdentity file, Page page, int uses, Function<MemoryAccount, Block> loader, Buffers holder) {
        Key key = new Key(file, page.position());
        Entry entry = enter(key, uses);
        holder.onClose(() -> leave(key, entry));
        synchronized (entry) {
            if (entry.body == null) {
                reclaim(account.used() + page.size() - capacity);
                entry.body = loader.apply(account);
            }
            return entry.body.address();
        }
    }

    /// Frees idle pages, the oldest first, and tells whether there were any.
    public synchronized boolean reclaim(long bytes) {
        long freed = 0;
        for (Iterator<Entry> oldest = entries.values().iterator(); freed < bytes && oldest.hasNext(); ) {
            Entry entry = oldest.next();
            if (entry.pins == 0 && entry.body != null) {
                freed += entry.body.size() + 1;
                entry.body.close();
                oldest.remove();
            }
        }
        return freed > 0;
    }

    private synchronized Entry enter(Key key, int uses) {
        Entry entry = entries.computeIfAbsent(key, _ -> new Entry());
        entry.usesLeft = (entry.usesLeft == 0 ? uses : entry.usesLeft) - 1;
        entry.pins++;
        return entry;
    }

    private synchronized void leave(Key key, Entry entry) {
        entry.pins--;
        if (entry.pins == 0 && (entry.usesLeft == 0 || entry.body == null)) {
            entries.remove(key);
            if (entry.body != null) {
                entry.body.close();
            }
        }
    }
}
