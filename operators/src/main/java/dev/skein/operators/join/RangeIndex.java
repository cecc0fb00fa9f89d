package dev.skein.operators.join;

import dev.skein.core.memory.Lanes;
import dev.skein.core.memory.Memory;
import dev.skein.core.plan.PlanNode;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Vector;
import dev.skein.exchange.spool.PageBatch;
import dev.skein.operators.OperatorContext;
import dev.skein.operators.Step;
import dev.skein.operators.sort.RowSorter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// Narrows a slot's candidates by binary search, for a join with inequalities.
///
/// The rows of each slot are listed in the order of the first bound's column. Along that list each bound has an
/// envelope, which never descends: for an upper bound the least value from here on, and for a lower bound the greatest
/// so far. No row can match where the envelope fails the bound. The rest are still tested by the residual.
final class RangeIndex {
    /// Fewer candidates are tested sooner than they are narrowed.
    private static final int MIN_ROWS = 16;

    /// What the sorter keeps on the heap for each row.
    private static final long SORTER_BYTES = 24;

    private final JoinTable table;
    private final List<RangeBound> bounds;
    private final OperatorContext context;
    private final long rowsByPlace;
    private final long[] envelopes;

    RangeIndex(JoinTable table, List<RangeBound> bounds, OperatorContext context) {
        this.table = table;
        this.bounds = bounds;
        this.context = context;
        long rows = table.rows().rowCount();
        this.rowsByPlace = context.account().allocate(Integer.BYTES * rows).address();
        this.envelopes = new long[bounds.size()];
        Arrays.setAll(
                envelopes, _ -> context.account().allocate(Long.BYTES * rows).address());
    }

    /// Each slot is indexed by the unit that holds its first row.
    Step build(int[] keyColumns) {
        int rowCount = table.rows().rowCount();
        return new Step(Math.ceilDiv(rowCount, Batch.MAX_ROWS), () -> {
            KeyWords keys = new KeyWords(table.bitmap(), keyColumns);
            PageBatch batch = new PageBatch();
            int[] hits = new int[Batch.MAX_ROWS];
            int[] ranks = new int[Batch.MAX_ROWS];
            SlotIndexer indexer = new SlotIndexer();
            return unit -> {
                int first = unit * Batch.MAX_ROWS;
                int count = Math.min(Batch.MAX_ROWS, rowCount - first);
                int found = table.bitmap().find(keys.of(batch.range(table.rows(), first, count)), count, hits, ranks);
                for (int hit = 0; hit < found; hit++) {
                    long range = Memory.getLong(Lanes.at(table.offsets(), Integer.BYTES, ranks[hit]));
                    if ((int) range == first + hits[hit]) {
                        indexer.index((int) range, (int) (range >>> 32));
                    }
                }
            };
        });
    }

    /// Narrows the places from `starts` up to `ends` for each of `count` rows of a probe batch. `words` is scratch.
    void narrow(Batch probe, int[] rows, int[] starts, int[] ends, int count, long[] words) {
        int[] wide = IntStream.range(0, count)
                .filter(hit -> ends[hit] - starts[hit] >= MIN_ROWS)
                .toArray();
        for (int index = 0; index < bounds.size() && wide.length > 0; index++) {
            RangeBound bound = bounds.get(index);
            Vector values = probe.column(bound.probeColumn());
            RangeBound.words(values, probe.rowCount(), words);
            for (int hit : wide) {
                if (values.isNull(rows[hit])) {
                    ends[hit] = bound.probeNullPasses() || bound.buildNullPasses() ? ends[hit] : starts[hit];
                } else if (bound.upper()) {
                    ends[hit] = search(envelopes[index], starts[hit], ends[hit], words[rows[hit]], true);
                } else {
                    starts[hit] = search(envelopes[index], starts[hit], ends[hit], words[rows[hit]], false);
                }
            }
        }
    }

    /// Turns places into the table's rows.
    void resolve(int[] places, int count) {
        for (int i = 0; i < count; i++) {
            places[i] = Memory.getInt(Lanes.at(rowsByPlace, Integer.BYTES, places[i]));
        }
    }

    /// The first place whose value is greater than `word` or, unless `skipsEqual`, equal to it.
    private static int search(long envelope, int start, int end, long word, boolean skipsEqual) {
        int low = start;
        int high = end;
        while (low < high) {
            int middle = (low + high) >>> 1;
            long value = Memory.getLong(Lanes.at(envelope, Long.BYTES, middle));
            if (value < word || (skipsEqual && value == word)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private final class SlotIndexer {
        private final PageBatch batch = new PageBatch();
        private final int[] chunk = new int[Batch.MAX_ROWS];
        private final long[] words = new long[Batch.MAX_ROWS];
        private final RowSorter sorter = new RowSorter(
                table.rows(),
                List.of(new PlanNode.SortKey(
                        bounds.getFirst().buildColumn(),
                        false,
                        !bounds.getFirst().upper())),
                context.cancellation());

        void index(int start, int end) {
            int count = end - start;
            if (count < MIN_ROWS) {
                for (int row = start; row < end; row++) {
                    Memory.putInt(Lanes.at(rowsByPlace, Integer.BYTES, row), row);
                }
                return;
            }
            context.account().charge(SORTER_BYTES * count);
            int[] rows = IntStream.range(start, end).toArray();
            sorter.sort(rows, count, count);
            Memory.write(Lanes.at(rowsByPlace, Integer.BYTES, start), rows, 0, count);
            for (int index = 0; index < bounds.size(); index++) {
                long envelope = Lanes.at(envelopes[index], Long.BYTES, start);
                writeWords(bounds.get(index), rows, envelope);
                flatten(envelope, count, bounds.get(index).upper());
            }
            context.account().release(SORTER_BYTES * count);
        }

        private void writeWords(RangeBound bound, int[] rows, long target) {
            long nullWord = bound.upper() == bound.buildNullPasses() ? Long.MIN_VALUE : Long.MAX_VALUE;
            for (int first = 0; first < rows.length; first += Batch.MAX_ROWS) {
                context.cancellation().check();
                int count = Math.min(Batch.MAX_ROWS, rows.length - first);
                System.arraycopy(rows, first, chunk, 0, count);
                Vector values = batch.rows(table.rows(), chunk, count).column(bound.buildColumn());
                RangeBound.words(values, count, words);
                for (int i = 0; i < count; i++) {
                    words[i] = values.isNull(i) ? nullWord : words[i];
                }
                Memory.write(Lanes.at(target, Long.BYTES, first), words, 0, count);
            }
        }

        private static void flatten(long envelope, int count, boolean upper) {
            long running = upper ? Long.MAX_VALUE : Long.MIN_VALUE;
            for (int i = 0; i < count; i++) {
                long address = Lanes.at(envelope, Long.BYTES, upper ? count - 1 - i : i);
                long word = Memory.getLong(address);
                running = upper ? Math.min(running, word) : Math.max(running, word);
                Memory.putLong(address, running);
            }
        }
    }
}
