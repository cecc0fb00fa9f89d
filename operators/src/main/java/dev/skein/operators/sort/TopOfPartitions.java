package dev.skein.operators.sort;

import dev.skein.core.plan.WindowSpec;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Rows;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.exchange.spool.Concatenation;
import dev.skein.exchange.spool.Page;
import dev.skein.exchange.spool.PageBatch;
import dev.skein.exchange.spool.Spool;
import dev.skein.exchange.spool.SpoolWriter;
import dev.skein.operators.OperatorContext;
import dev.skein.operators.Sink;
import java.util.Arrays;
import java.util.BitSet;

/// Sorts a task's rows a chunk at a time, and passes on, in their old order, those whose rank in their partition is
/// within the window's top rows. It stops trying once a chunk keeps most of its rows.
public final class TopOfPartitions implements Sink.Writer {
    private static final int CHUNK_BATCHES = 32;

    private final WindowSpec spec;
    private final OperatorContext context;
    private final SpoolWriter output;
    private final Spool chunk;
    private final SpoolWriter chunkWriter;
    private final PageBatch batch = new PageBatch();
    private final VectorBuffer[] scratch = VectorBuffer.array(2);
    private int chunkRows;
    private boolean pays = true;

    public TopOfPartitions(WindowSpec spec, Spool spool, OperatorContext context) {
        this.spec = spec;
        this.context = context;
        this.output = spool.newWriter();
        this.chunk = context.newSpool(spool.types());
        this.chunkWriter = chunk.newWriter();
    }

    @Override
    public void accept(long morsel, Batch rows) {
        if (!pays) {
            output.append(morsel, rows);
            return;
        }
        chunkWriter.append(0, rows);
        chunkRows += rows.rowCount();
        if (chunkRows >= CHUNK_BATCHES * context.batchRows()) {
            reduce(morsel);
        }
    }

    @Override
    public void endMorsel(long morsel) {
        if (chunkRows > 0) {
            reduce(morsel);
        }
        output.flush();
    }

    private void reduce(long morsel) {
        chunkWriter.flush();
        chunkRows = 0;
        Concatenation parts = new Concatenation(chunk.takeAll(), context.account());
        for (int part = 0; part < parts.pages().size(); part++) {
            parts.move(part, scratch);
        }
        try (Page page = parts.target()) {
            int[] kept = best(page).stream().toArray();
            for (int start = 0; start < kept.length; start += context.batchRows()) {
                int[] rows = Arrays.copyOfRange(kept, start, Math.min(kept.length, start + context.batchRows()));
                output.append(morsel, batch.rows(page, rows, rows.length));
            }
            pays = kept.length <= page.rowCount() / 2;
        }
    }

    private BitSet best(Page page) {
        int[] rows = new int[page.rowCount()];
        Rows.sequence(0, rows.length, rows);
        RowSorter sorter = new RowSorter(page, spec.sortKeys(), context.cancellation());
        sorter.sort(rows, rows.length, rows.length);
        int keys = spec.partition().size() + spec.order().size();
        BitSet best = new BitSet(rows.length);
        for (int position = 0, partitionStart = 0, peerStart = 0; position < rows.length; position++) {
            int equal = position == 0 ? keys : sorter.equalKeys(rows[position - 1], rows[position]);
            partitionStart = equal < spec.partition().size() ? position : partitionStart;
            peerStart = equal < keys ? position : peerStart;
            best.set(rows[position], peerStart - partitionStart < spec.topRows());
        }
        return best;
    }
}
