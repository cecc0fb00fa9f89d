package dev.skein.operators.shuffle;

import dev.skein.core.plan.Members;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Hashes;
import dev.skein.core.vector.SelectedBatch;
import dev.skein.exchange.spool.Spool;
import dev.skein.exchange.spool.SpoolWriter;
import dev.skein.operators.Sink;
import dev.skein.operators.Step;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// Writes each row to the partition numbered as the worker that owns its keys' hash.
public final class HashSink implements Sink {
    private final Spool spool;
    private final List<Integer> keys;
    private final int workers;
    private final int shift;
    private final int[] owners;
    private final List<Local> locals = new CopyOnWriteArrayList<>();

    public HashSink(Spool spool, List<Integer> keys, Members members) {
        this.spool = spool;
        this.keys = keys;
        this.workers = members.size();
        this.shift = 64 - members.partitionBits();
        this.owners = new int[1 << members.partitionBits()];
        Arrays.setAll(owners, members::ownerOf);
    }

    @Override
    public Writer newWriter() {
        Local local = new Local();
        locals.add(local);
        return local;
    }

    @Override
    public List<Supplier<Step>> finishingSteps() {
        return List.of(() ->
                new Step(1, () -> _ -> locals.forEach(local -> local.writers.forEach(SpoolWriter::flush))));
    }

    private final class Local implements Writer {
        private final List<SpoolWriter> writers =
                Stream.generate(spool::newWriter).limit(workers).toList();
        private final Hashes hashes = new Hashes();
        private final long[] words = new long[Batch.MAX_ROWS];
        private final int[][] rowsByWorker = new int[workers][Batch.MAX_ROWS];
        private final int[] counts = new int[workers];
        private final SelectedBatch share = new SelectedBatch();

        @Override
        public void accept(long morsel, Batch batch) {
            int count = batch.rowCount();
            hashes.forPartitioning(batch, keys, words);
            Arrays.fill(counts, 0);
            for (int row = 0; row < count; row++) {
                int owner = owners[(int) (words[row] >>> shift)];
                rowsByWorker[owner][counts[owner]++] = row;
            }
            for (int owner = 0; owner < workers; owner++) {
                writers.get(owner).append(owner, share.select(batch, rowsByWorker[owner], counts[owner]));
            }
        }
    }
}
