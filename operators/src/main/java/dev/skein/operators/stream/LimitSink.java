package dev.skein.operators.stream;

import dev.skein.core.vector.Batch;
import dev.skein.exchange.spool.Spool;
import java.util.NavigableMap;
import java.util.TreeMap;

/// Keeps at least the first `needed` rows, and stops its pipeline as soon as it is known which morsels hold them.
public final class LimitSink extends SpoolSink {
    private final long needed;
    /// The rows seen so far in each morsel that may still matter.
    private final NavigableMap<Long, Long> counts = new TreeMap<>();

    private long total;
    private volatile long firstUnwanted;

    public LimitSink(Spool spool, long needed) {
        super(spool);
        this.needed = needed;
        this.firstUnwanted = needed == 0 ? 0 : Long.MAX_VALUE;
    }

    @Override
    public boolean wants(long morsel) {
        return morsel < firstUnwanted;
    }

    @Override
    public boolean takesMorselsInAnyOrder() {
        return false;
    }

    @Override
    public Writer newWriter() {
        return new Appender() {
            @Override
            public void accept(long morsel, Batch batch) {
                super.accept(morsel, batch);
                count(morsel, batch.rowCount());
            }
        };
    }

    /// A morsel's further rows are unwanted once it and those before it have given enough.
    private synchronized void count(long morsel, long rows) {
        counts.merge(morsel, rows, Long::sum);
        total += rows;
        while (total >= needed && !counts.isEmpty()) {
            firstUnwanted = Math.min(firstUnwanted, counts.lastKey());
            total -= counts.pollLastEntry().getValue();
        }
    }
}
