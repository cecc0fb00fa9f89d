package dev.skein.planner.algebra;

import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;

/// The rows of the left input, the anchor, and then those of the right one, the step, which is repeated until it adds
/// none. If `distinct`, a row that has come before is dropped.
public final class Recursion extends BiRel {
    private final int table;
    private final boolean distinct;

    public Recursion(int table, boolean distinct, RelNode anchor, RelNode step) {
        super(anchor.getCluster(), anchor.getCluster().traitSet(), anchor, step);
        this.table = table;
        this.distinct = distinct;
    }

    /// Whether a plan reads the working table of a recursion around it. It then differs from round to round, and must
    /// not be shared.
    public static boolean variesByRound(RelNode plan) {
        Set<Integer> read = new HashSet<>();
        Set<Integer> declared = new HashSet<>();
        collect(plan, read, declared, Collections.newSetFromMap(new IdentityHashMap<>()));
        return !declared.containsAll(read);
    }

    private static void collect(RelNode node, Set<Integer> read, Set<Integer> declared, Set<RelNode> visited) {
        if (!visited.add(node)) {
            return;
        }
        if (node instanceof WorkingScan scan) {
            read.add(scan.table());
        } else if (node instanceof Recursion recursion) {
            declared.add(recursion.table);
        }
        node.accept(new RexShuttle() {
            @Override
            public RexNode visitSubQuery(RexSubQuery subquery) {
                collect(subquery.rel, read, declared, visited);
                return super.visitSubQuery(subquery);
            }
        });
        node.getInputs().forEach(input -> collect(input, read, declared, visited));
    }

    public int table() {
        return table;
    }

    public boolean distinct() {
        return distinct;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Recursion(table, distinct, inputs.getFirst(), inputs.getLast());
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("table", table).item("distinct", distinct);
    }

    @Override
    protected RelDataType deriveRowType() {
        return RelTypes.row(left.getRowType().getFieldNames(), RelTypes.toTypes(left.getRowType()));
    }
}
