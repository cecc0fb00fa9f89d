package dev.skein.operators.kernel;

import dev.skein.core.vector.Vector;
import java.util.List;

/// COALESCE, computing each argument for the rows that are still NULL.
final class CoalesceNode extends Node {
    private final List<Branch> branches;
    private final Rows open = new Rows();
    private final Assembly assembly;

    CoalesceNode(Scope scope, Term term) {
        super(scope, term);
        branches = Branch.of(term.arguments, scope.fuseAfterRows);
        assembly = new Assembly(term.type.layout());
    }

    @Override
    Vector compute(int count) {
        Vector piece = branches.getFirst().evaluate(scope.batch());
        if (piece.nulls() == null) {
            return piece;
        }
        open.reset(scope.batch());
        assembly.begin(count);
        assembly.put(piece, open);
        for (int i = 1; i < branches.size() && keepNulls(piece) > 0; i++) {
            piece = branches.get(i).evaluate(open.view());
            assembly.put(piece, open);
        }
        return assembly.result();
    }

    @Override
    String describe() {
        return "coalesce, each argument for the rows that are still NULL";
    }

    @Override
    List<Node> parts() {
        return Branch.nodes(branches);
    }

    private int keepNulls(Vector piece) {
        int[] positions = open.positions();
        int kept = 0;
        for (int i = 0; i < open.count(); i++) {
            positions[kept] = i;
            kept += piece.isNull(i) ? 1 : 0;
        }
        open.keep(kept);
        return kept;
    }
}
