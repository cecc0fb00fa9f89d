package dev.skein.operators.shuffle;

import dev.skein.core.plan.Members;
import dev.skein.core.plan.PlanNode.SortKey;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Rows;
import dev.skein.core.vector.SelectedBatch;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.exchange.spool.Page;
import dev.skein.exchange.spool.PageBatch;
import dev.skein.exchange.spool.Spool;
import dev.skein.exchange.spool.SpoolWriter;
import dev.skein.operators.OperatorContext;
import dev.skein.operators.Sink;
import dev.skein.operators.kernel.Predicate;
import dev.skein.operators.kernel.Selector;
import dev.skein.operators.sort.RowOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/// Writes each row to the partition numbered as the worker whose range of the sort order it falls in. Every worker
/// draws the same ranges from the samples of all.
public final class RangeSink implements Sink {
    private static final int SAMPLE_ROWS = 512;

    private final Spool spool;
    private final Spool samples;
    private final List<SortKey> keys;
    private final int workers;
    private final OperatorContext context;
    /// The rows before the start of each worker's range but the first.
    private final List<Predicate> bounds = new ArrayList<>();

    /// `samples` must be complete before the first writer is made.
    public RangeSink(Spool spool, Spool samples, List<SortKey> keys, Members members, OperatorContext context) {
        this.spool = spool;
        this.samples = samples;
        this.keys = keys;
        this.workers = members.size();
        this.context = context;
    }

    /// Writes the keys of some of `rows`, and how many rows each stands for.
    public static void sample(Spool rows, List<SortKey> keys, Spool samples) {
        List<Page> pages = rows.pages();
        SpoolWriter writer = samples.newWriter();
        SplittableRandom random = new SplittableRandom(0);
        PageBatch batch = new PageBatch();
        double spacing = Math.max(1, (double) rows.rowCount() / SAMPLE_ROWS);
        Vector[] columns = new Vector[keys.size() + 1];
        columns[keys.size()] = new VectorBuffer().of(Type.DOUBLE.layout(), List.of(new Value.Real(spacing)));
        double due = 0;
        for (Page page : pages) {
            for (due += page.rowCount(); due >= spacing; due -= spacing) {
                Batch row = batch.range(page, random.nextInt(page.rowCount()), 1);
                for (int key = 0; key < keys.size(); key++) {
                    columns[key] = row.column(keys.get(key).column());
                }
                writer.append(0, Batch.of(1, columns));
            }
        }
        writer.flush();
    }

    @Override
    public synchronized Writer newWriter() {
        if (bounds.isEmpty()) {
            drawBounds();
        }
        return new Local();
    }

    private void drawBounds() {
        record Sample(List<Value> key, double weight) {}
        List<Sample> sorted = new ArrayList<>();
        PageBatch batch = new PageBatch();
        for (Page page : samples.pages()) {
            batch.all(page);
            for (int row = 0; row < page.rowCount(); row++) {
                List<Value> values = batch.values(row, keys.size() + 1);
                sorted.add(new Sample(values.subList(0, keys.size()), ((Value.Real) values.getLast()).value()));
            }
        }
        // Samples arrive in any order, and floating-point sums must not depend on it.
        sorted.sort(Comparator.comparing(Sample::key, RowOrder.comparator(keys)).thenComparingDouble(Sample::weight));
        double total = sorted.stream().mapToDouble(Sample::weight).sum();
        double before = 0;
        for (Sample sample : sorted) {
            while (bounds.size() < workers - 1 && before >= total * (bounds.size() + 1) / workers) {
                bounds.add(Predicate.compile(
                        List.of(RowOrder.before(keys, spool.types(), sample.key, false)), context.options()));
            }
            before += sample.weight;
        }
    }

    private final class Local implements Writer {
        private final List<Selector> selectors =
                bounds.stream().map(Predicate::newSelector).toList();
        private final List<SpoolWriter> writers =
                Stream.generate(spool::newWriter).limit(bounds.size() + 1L).toList();

        @Override
        public void accept(long morsel, Batch batch) {
            divide(batch, 0, selectors.size());
        }

        /// Sends on rows that belong to the workers `first` to `last`, by halving.
        private void divide(Batch batch, int first, int last) {
            int count = batch.rowCount();
            if (first == last || count == 0) {
                writers.get(first).append(first, batch);
                return;
            }
            int middle = (first + last) >>> 1;
            int[] rows = new int[count + 1];
            int lower = selectors.get(middle).select(batch, rows);
            boolean[] isLower = new boolean[count];
            Arrays.stream(rows, 0, lower).forEach(row -> isLower[row] = true);
            SelectedBatch part = new SelectedBatch();
            divide(part.select(batch, rows, lower), first, middle);
            divide(part.select(batch, rows, Rows.where(isLower, false, count, rows)), middle + 1, last);
        }

        @Override
        public void endMorsel(long morsel) {
            writers.forEach(SpoolWriter::flush);
        }
    }
}
