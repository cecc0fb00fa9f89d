package dev.skein.storage.statistics;

import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.memory.MemoryBudget;
import dev.skein.core.plan.ColumnStatistics;
import dev.skein.core.type.Field;
import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.type.ValueOrder;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.storage.Chunk;
import dev.skein.storage.RowBlock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;

/// The statistics of one version of a table, each column's computed when it is first asked for. Thread-safe.
public final class TableStatistics {
    private static final int COUNTED_BLOCKS = 4;
    private static final String HOLDER = "Sampling a table";

    private final List<Field> columns;
    private final List<RowBlock> blocks;
    private final long rowCount;
    private final MemoryBudget budget;
    private final Sample sample;
    private final Map<Integer, ColumnStatistics> known = new ConcurrentHashMap<>();

    public TableStatistics(List<Field> columns, List<RowBlock> blocks, long rowCount, MemoryBudget budget) {
        this.columns = columns;
        this.blocks = blocks;
        this.rowCount = rowCount;
        this.budget = budget;
        this.sample = new Sample(columns, blocks, rowCount, () -> budget.account(HOLDER));
    }

    public Batch sample() {
        return sample;
    }

    public ColumnStatistics statistics(int column) {
        return known.computeIfAbsent(column, this::compute);
    }

    private ColumnStatistics compute(int column) {
        Field field = columns.get(column);
        if (field.unsupportedType() != null) {
            return new ColumnStatistics(Math.max(1, (double) rowCount), 0, Value.NULL, Value.NULL);
        }
        List<RowBlock> filled = blocks.stream()
                .filter(block -> block.bounds(column).mayHaveValues())
                .toList();
        if (filled.isEmpty()) {
            return new ColumnStatistics(1, rowCount == 0 ? 0 : 1, Value.NULL, Value.NULL);
        }
        long filledRows = filled.stream().mapToLong(RowBlock::rowCount).sum();
        DistinctCounter counter = count(column, Sample.choose(filled, filledRows, COUNTED_BLOCKS));
        double values = filledRows * counter.presentFraction();
        double distinct = Math.min(values, counter.estimate(filledRows));
        Value min = extreme(column, filled, false);
        Value max = extreme(column, filled, true);
        if (min instanceof Value.Int(long low) && max instanceof Value.Int(long high)) {
            distinct = Math.min(distinct, (double) high - (double) low + 1);
        }
        return new ColumnStatistics(Math.max(1, distinct), 1 - values / rowCount, min, max);
    }

    private DistinctCounter count(int column, List<RowBlock> chosen) {
        DistinctCounter counter = new DistinctCounter();
        VectorBuffer buffer = new VectorBuffer();
        try (MemoryAccount account = budget.account(HOLDER)) {
            for (RowBlock block : chosen) {
                counter.startBlock();
                try (Chunk chunk = block.open(column, account)) {
                    for (int start = 0; start < block.rowCount(); start += Batch.MAX_ROWS) {
                        int count = Math.min(Batch.MAX_ROWS, block.rowCount() - start);
                        counter.add(chunk.read(start, count, buffer), count);
                    }
                }
            }
        }
        return counter;
    }

    /// From the footers, and from the sample of a numeric column if they leave something out.
    private Value extreme(int column, List<RowBlock> filled, boolean greatest) {
        Type type = columns.get(column).type();
        if (type.equals(Type.INTERVAL)) {
            return Value.NULL;
        }
        BinaryOperator<Value> further = (best, next) ->
                next.isNull() || (!best.isNull() && (ValueOrder.compare(best, next) > 0) == greatest) ? best : next;
        Value best = Value.NULL;
        boolean complete = true;
        for (RowBlock block : filled) {
            Value bound =
                    greatest ? block.bounds(column).max() : block.bounds(column).min();
            complete &= !bound.isNull();
            best = further.apply(best, bound);
        }
        if (complete) {
            return best;
        }
        if (type.layout() == Layout.BYTES) {
            return Value.NULL;
        }
        Vector values = sample.column(column);
        for (int row = 0; row < sample.rowCount(); row++) {
            best = further.apply(best, values.value(row));
        }
        return best;
    }
}
