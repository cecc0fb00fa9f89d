package dev.skein.planner.optimize.plan;

import dev.skein.planner.algebra.SharedScan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;

/// One walk over a plan, which visits each shared definition once. An instance serves one plan.
public abstract class PlanRewrite {
    private final Map<Integer, RelNode> shared = new HashMap<>();

    /// Returns a relation with the same rows and columns.
    public abstract RelNode rewrite(RelNode rel);

    protected final RelNode rewriteInputs(RelNode rel) {
        if (rel instanceof SharedScan scan) {
            RelNode rewritten = shared.get(scan.sharedId());
            if (rewritten == null) {
                rewritten = scan.withDefinition(rewrite(scan.definition()));
                shared.put(scan.sharedId(), rewritten);
            }
            return rewritten;
        }
        List<RelNode> inputs = new ArrayList<>();
        for (RelNode input : rel.getInputs()) {
            inputs.add(rewrite(input));
        }
        return Rels.withInputs(rel, inputs);
    }
}
