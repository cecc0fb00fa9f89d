package dev.skein.planner.algebra;

import dev.skein.core.plan.WindowSpec;
import dev.skein.core.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;

/// The input's columns, and then one for each window function.
public final class WindowRel extends SingleRel {
    private final WindowSpec spec;

    public WindowRel(RelNode input, WindowSpec spec) {
        super(input.getCluster(), input.getCluster().traitSet(), input);
        this.spec = spec;
    }

    public WindowSpec spec() {
        return spec;
    }

    public int inputWidth() {
        return getInput().getRowType().getFieldCount();
    }

    @Override
    protected RelDataType deriveRowType() {
        List<RelDataType> types = new ArrayList<>();
        for (RelDataTypeField field : getInput().getRowType().getFieldList()) {
            types.add(field.getType());
        }
        for (Type type : spec.types()) {
            types.add(RelTypes.of(type));
        }
        List<String> names =
                IntStream.range(0, types.size()).mapToObj(index -> "$" + index).toList();
        return getCluster().getTypeFactory().createStructType(types, names);
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new WindowRel(inputs.getFirst(), spec);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("window", spec);
    }
}
