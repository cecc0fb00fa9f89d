package dev.skein.operators.kernel;

import dev.skein.core.vector.Batch;
import java.util.IdentityHashMap;

/// One thread's nodes over one batch at a time. A term has one node in a scope, and so is computed once a batch.
final class Scope {
    final long fuseAfterRows;

    private final IdentityHashMap<Term, Node> nodes = new IdentityHashMap<>(4);
    private Batch batch = Batch.of(0);
    private int rowCount;
    private long generation;

    Scope(long fuseAfterRows) {
        this.fuseAfterRows = fuseAfterRows;
    }

    void moveTo(Batch next) {
        batch = next;
        rowCount = next.rowCount();
        generation++;
    }

    Batch batch() {
        return batch;
    }

    int rowCount() {
        return rowCount;
    }

    /// Changes with the batch.
    long generation() {
        return generation;
    }

    /// Counts as one use of the node.
    Node node(Term term) {
        Node node = nodes.get(term);
        if (node == null) {
            node = DictionaryNode.suits(term) ? new DictionaryNode(this, term) : create(term);
            nodes.put(term, node);
        }
        node.uses++;
        return node;
    }

    /// A node of the caller's own, which works row by row even on a dictionary.
    Node create(Term term) {
        return switch (term.operation) {
            case Term.Column(int index) -> new ColumnNode(this, term, index);
            case Term.Constant constant -> new ConstantNode(this, term, constant.value());
            case Term.Call call -> new CallNode(this, term, call.implementation());
            case Term.OverBatches call -> new BatchNode(this, term, call.factory());
            case Term.Decode decode -> new DecodeNode(this, term, decode.dictionary());
            case Term.Form form ->
                switch (form) {
                    case IS_NULL -> new NullTestNode(this, term);
                    case AND, OR -> new LogicNode(this, term, form == Term.Form.AND);
                    case CASE -> new CaseNode(this, term);
                    case COALESCE -> new CoalesceNode(this, term);
                };
        };
    }
}
