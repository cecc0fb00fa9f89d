package dev.skein.planner.algebra;

import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.metadata.RelMetadataQuery;

/// A reference to an uncorrelated CTE that the statement names more than once. It is a leaf, so that a walk over a
/// plan does not visit the definition once per reference. References with equal ids hold the same `definition`, which
/// is unoptimized and may hold further references.
public final class SharedScan extends Leaf {
    private final int sharedId;
    private final String name;
    private final RelNode definition;
    private final boolean required;

    public SharedScan(int sharedId, String name, RelNode definition) {
        this(sharedId, name, definition, false);
    }

    public SharedScan(int sharedId, String name, RelNode definition, boolean required) {
        super(definition.getCluster(), definition.getRowType());
        this.required = required;
        this.sharedId = sharedId;
        this.name = name;
        this.definition = definition;
    }

    public SharedScan withDefinition(RelNode other) {
        return new SharedScan(sharedId, name, other, required);
    }

    /// Whether the query demands that the definition be computed only once.
    public boolean required() {
        return required;
    }

    public int sharedId() {
        return sharedId;
    }

    public String name() {
        return name;
    }

    public RelNode definition() {
        return definition;
    }

    @Override
    public double estimateRowCount(RelMetadataQuery metadata) {
        return metadata.getRowCount(definition);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return writer.item("name", name).item("shared", sharedId);
    }
}
