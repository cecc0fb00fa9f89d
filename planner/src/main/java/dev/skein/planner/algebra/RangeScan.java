package dev.skein.planner.algebra;

import dev.skein.core.type.Type;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.metadata.RelMetadataQuery;

/// `count` BIGINTs from `start`, `step` apart.
public final class RangeScan extends Leaf {
    private final long start;
    private final long step;
    private final long count;

    public RangeScan(RelOptCluster cluster, long start, long step, long count) {
        super(cluster, RelTypes.row(List.of("range"), List.of(Type.BIGINT)));
        this.start = start;
        this.step = step;
        this.count = count;
    }

    public long start() {
        return start;
    }

    public long step() {
        return step;
    }

    public long count() {
        return count;
    }

    @Override
    public double estimateRowCount(RelMetadataQuery metadata) {
        return (double) count;
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return writer.item("start", start).item("step", step).item("count", count);
    }
}
