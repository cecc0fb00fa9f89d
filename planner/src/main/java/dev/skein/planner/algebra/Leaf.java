package dev.skein.planner.algebra;

import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.type.RelDataType;

/// A relation without inputs.
public abstract sealed class Leaf extends AbstractRelNode
        permits SourceScan, ConstantRows, RangeScan, SharedScan, WorkingScan {
    Leaf(RelOptCluster cluster, RelDataType row) {
        super(cluster, cluster.traitSetOf(Convention.NONE));
        this.rowType = row;
    }
}
