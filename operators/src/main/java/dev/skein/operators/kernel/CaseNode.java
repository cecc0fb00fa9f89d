package dev.skein.operators.kernel;

import dev.skein.core.vector.Vector;
import java.util.List;

/// CASE, computing each condition for the rows that reach it and each result for the rows that choose it.
final class CaseNode extends Node {
    private final List<Branch> branches;
    private final Rows open = new Rows();
    private final Rows chosen = new Rows();
    private final Assembly assembly;

    CaseNode(Scope scope, Term term) {
        super(scope, term);
        branches = Branch.of(term.arguments, scope.fuseAfterRows);
        assembly = new Assembly(term.type.layout());
    }

    @Override
    Vector compute(int count) {
        open.reset(scope.batch());
        assembly.begin(count);
        for (int i = 0; i < branches.size() - 1 && open.count() > 0; i += 2) {
            int matches = branches.get(i).select(open.view(), open.positions());
            if (matches > 0) {
                open.moveTo(chosen, matches);
                assembly.put(branches.get(i + 1).evaluate(chosen.view()), chosen);
            }
        }
        if (open.count() > 0) {
            assembly.put(branches.getLast().evaluate(open.view()), open);
        }
        return assembly.result();
    }

    @Override
    String describe() {
        return "case, each part for the rows that reach it";
    }

    @Override
    List<Node> parts() {
        return Branch.nodes(branches);
    }
}
