package dev.skein.operators.kernel;

import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/// A term in a scope of its own, so that it can be computed for fewer rows than its parent.
final class Branch {
    final Node node;

    Branch(Term term, long fuseAfterRows) {
        node = new Scope(fuseAfterRows).node(term);
    }

    static List<Branch> of(List<Term> terms, long fuseAfterRows) {
        List<Branch> branches = new ArrayList<>(terms.size());
        for (Term term : terms) {
            branches.add(new Branch(term, fuseAfterRows));
        }
        return branches;
    }

    static List<Node> nodes(List<Branch> branches) {
        return branches.stream().map(branch -> branch.node).toList();
    }

    Vector evaluate(Batch batch) {
        node.scope.moveTo(batch);
        return node.value();
    }

    int select(Batch batch, int[] selected) {
        node.scope.moveTo(batch);
        return node.select(selected);
    }
}
