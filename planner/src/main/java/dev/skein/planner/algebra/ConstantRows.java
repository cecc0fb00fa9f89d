package dev.skein.planner.algebra;

import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;

/// Rows of constants. Calcite's `Values` cannot hold them, since they are not `RexLiteral`s.
public final class ConstantRows extends Leaf {
    private final List<List<Value>> rows;

    public ConstantRows(RelOptCluster cluster, RelDataType row, List<List<Value>> rows) {
        super(cluster, row);
        this.rows = List.copyOf(rows);
    }

    public static ConstantRows of(RelOptCluster cluster, List<Type> types, List<List<Value>> rows) {
        List<String> names = IntStream.range(0, types.size())
                .mapToObj(column -> "col" + column)
                .toList();
        return new ConstantRows(cluster, RelTypes.row(names, types), rows);
    }

    /// What a SELECT without FROM reads: one row, whose one column nobody uses.
    public static ConstantRows oneRow(RelOptCluster cluster) {
        return of(cluster, List.of(Type.BOOLEAN), List.of(List.of(Value.TRUE)));
    }

    public List<List<Value>> rows() {
        return rows;
    }

    @Override
    public double estimateRowCount(RelMetadataQuery metadata) {
        return rows.size();
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return writer.item("rows", rows);
    }
}
