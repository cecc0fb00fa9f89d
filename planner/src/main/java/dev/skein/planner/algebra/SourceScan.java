package dev.skein.planner.algebra;

import dev.skein.core.type.Field;
import dev.skein.planner.TableSource;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;

/// Every column of a stored table, in the table's order. The binder never refers to one that cannot be read.
public final class SourceScan extends Leaf {
    private final TableSource source;

    public SourceScan(RelOptCluster cluster, TableSource source) {
        super(cluster, row(source.spec().columns()));
        this.source = source;
    }

    public TableSource source() {
        return source;
    }

    @Override
    public double estimateRowCount(RelMetadataQuery metadata) {
        return (double) source.rowCount();
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return writer.item("table", source.spec().name())
                .item("files", source.spec().files())
                .item("held", source.spec().held());
    }

    private static RelDataType row(List<Field> columns) {
        return RelTypes.row(
                columns.stream().map(Field::name).toList(),
                columns.stream().map(Field::type).toList());
    }
}
