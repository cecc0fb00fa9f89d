package dev.skein.planner.algebra;

import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;

/// In the step of the [Recursion] with the same `table`, the rows that the last round added.
public final class WorkingScan extends Leaf {
    private final int table;

    public WorkingScan(RelOptCluster cluster, int table, RelDataType row) {
        super(cluster, row);
        this.table = table;
    }

    public int table() {
        return table;
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return writer.item("table", table);
    }
}
