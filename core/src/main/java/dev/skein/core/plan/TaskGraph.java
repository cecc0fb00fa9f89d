package dev.skein.core.plan;

import dev.skein.core.type.Field;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// A planned query. A stage's id is its position; producers come before their consumers, and the last stage gives the
/// result, whose columns are `columns`.
public record TaskGraph(List<Field> columns, List<Stage> stages, List<FilterEdge> filterEdges) {
    /// A tree of operators that runs without an exchange. The worker cuts it into pipelines at its blocking operators.
    public record Stage(int id, PlanNode root, ExchangeContract output, Placement placement) {
        /// Whether the root, a limit, only stops this worker early. Its rows then keep their places among those of the
        /// other workers, for the limit above the exchange to choose from.
        public boolean keepsMorselsOf(PlanNode.Limit root) {
            return placement == Placement.EVERY_WORKER
                    && output.distribution() == ExchangeContract.Distribution.GATHER
                    && root.offset() == 0;
        }
    }

    public enum Placement {
        /// The first of the query's workers runs the stage.
        ONE_WORKER,
        /// Each runs it on its own shards, and on its share of what the stage receives.
        EVERY_WORKER
    }

    /// Whether more than one worker can take part.
    public boolean spansWorkers() {
        return stages.stream().anyMatch(stage -> stage.placement == Placement.EVERY_WORKER);
    }

    /// The operators of all stages.
    public List<PlanNode> nodes() {
        List<PlanNode> nodes = new ArrayList<>();
        stages.forEach(stage -> nodes.add(stage.root));
        for (int next = 0; next < nodes.size(); next++) {
            nodes.addAll(nodes.get(next).inputs());
        }
        return nodes;
    }

    public List<PlanNode.Scan> scans() {
        return nodes().stream()
                .filter(PlanNode.Scan.class::isInstance)
                .map(PlanNode.Scan.class::cast)
                .toList();
    }

    public PlanNode.PartialAggregate partialOf(PlanNode.FinalAggregate merge) {
        return (PlanNode.PartialAggregate) stages.get(merge.stage()).root;
    }

    /// Lets the scan `scan` drop rows whose `column` (by the table's numbering) is not among the values of key number
    /// `key` on the build side of the join `join`. The scan waits for that build, so the build must not depend on
    /// the scan. The answer is the same whether a worker applies the filter fully, partly or not at all.
    public record FilterEdge(int join, int key, int scan, int column) {}

    /// The tables that are held in memory, and the columns of each that the scans read.
    public Map<TableSpec, BitSet> columnsInMemory() {
        Map<TableSpec, BitSet> tables = new HashMap<>();
        for (PlanNode.Scan scan : scans()) {
            if (scan.table().isInMemory()) {
                BitSet columns = tables.computeIfAbsent(scan.table(), _ -> new BitSet());
                scan.columns().forEach(columns::set);
                scan.filters().forEach(filter -> filter.columns().forEach(columns::set));
            }
        }
        return tables;
    }
}
