package dev.skein.operators.scan;

import dev.skein.core.plan.Expr;
import dev.skein.core.plan.PlanNode;
import dev.skein.functions.Failures;
import dev.skein.operators.OperatorContext;
import dev.skein.operators.Source;
import dev.skein.operators.join.KeyFilter;
import dev.skein.operators.kernel.Predicate;
import dev.skein.storage.RowBlock;
import dev.skein.storage.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/// A table's rows that pass the scan's filters, with a morsel for each block.
public final class TableScan implements Source {
    /// A join's filter on one of the table's columns.
    public record JoinFilter(int column, KeyFilter filter) {}

    private final PlanNode.Scan node;
    private final List<RowBlock> blocks;
    /// The morsels of each block.
    private final int parts;

    private final OperatorContext context;
    private final List<Supplier<Condition>> conditions = new ArrayList<>();

    public TableScan(PlanNode.Scan node, Table table, List<JoinFilter> joinFilters, OperatorContext context) {
        this.node = node;
        this.context = context;
        this.blocks = table.blocks();
        this.parts = context.tinyShards() ? Math.ceilDiv(OperatorContext.TINY_SHARDS, Math.max(1, blocks.size())) : 1;

        Map<Integer, ValueRange> ranges = new LinkedHashMap<>();
        List<Expr> safe = new ArrayList<>();
        List<Expr> fallible = new ArrayList<>();
        for (Expr filter : node.filters()) {
            ValueRange range = ValueRange.of(filter);
            if (range != null) {
                ranges.merge(range.column(), range, ValueRange::intersect);
            } else {
                (Failures.canFail(filter) ? fallible : safe).add(filter);
            }
        }
        ranges.values().forEach(range -> conditions.add(() -> new RangeCondition(range)));
        joinFilters.forEach(join -> conditions.add(() -> new JoinCondition(join.column, join.filter)));
        safe.forEach(filter -> addPredicate(List.of(filter), true));
        if (!fallible.isEmpty()) {
            addPredicate(fallible, false);
        }
    }

    private void addPredicate(List<Expr> conjuncts, boolean movable) {
        Predicate predicate = Predicate.compile(conjuncts, context.options());
        conditions.add(() -> new PredicateCondition(conjuncts, predicate.newSelector(), movable));
    }

    @Override
    public long morselCount() {
        return (long) blocks.size() * parts;
    }

    @Override
    public Sharing sharing() {
        return new Sharing.Placed(
                node.id(), morsel -> blocks.get(morsel / parts).identity() + morsel % parts);
    }

    @Override
    public Reader newReader() {
        OpenBlock block = new OpenBlock(node.table().columns().size(), context.account());
        ConditionChain chain =
                new ConditionChain(conditions.stream().map(Supplier::get).toList(), block);
        int[] columns = node.columns().stream().mapToInt(Integer::intValue).toArray();
        return new ScanReader(blocks, parts, block, chain, new ScanBatch(block, columns), context.batchRows());
    }
}
