package dev.skein.planner.algebra;

import dev.skein.core.type.Type;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.type.RelDataType;

/// UNNEST: the logical form of `PlanNode.Unnest`.
public final class ListExpansion extends SingleRel {
    private final List<Integer> columns;

    public ListExpansion(RelNode input, List<Integer> columns) {
        super(input.getCluster(), input.getCluster().traitSet(), input);
        this.columns = List.copyOf(columns);
    }

    /// The input's lists, in whose places the output has their elements.
    public List<Integer> columns() {
        return columns;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new ListExpansion(sole(inputs), columns);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("columns", columns);
    }

    @Override
    protected RelDataType deriveRowType() {
        List<Type> types = RelTypes.toTypes(input.getRowType());
        columns.forEach(column -> types.set(column, types.get(column).element()));
        return RelTypes.row(input.getRowType().getFieldNames(), types);
    }
}
