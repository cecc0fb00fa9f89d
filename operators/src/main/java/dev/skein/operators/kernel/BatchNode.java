package dev.skein.operators.kernel;

import dev.skein.core.plan.Expr;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.functions.define.BatchFunction;
import java.util.List;

/// A call of a [BatchFunction], and the batch of its arguments.
final class BatchNode extends Node implements Batch {
    private final List<Node> arguments;
    private final BatchFunction function;

    BatchNode(Scope scope, Term term, BatchFunction.Factory factory) {
        super(scope, term);
        arguments = term.arguments.stream().map(scope::node).toList();
        function = factory.create(expression -> compile(expression, scope.fuseAfterRows));
    }

    private static BatchFunction compile(Expr expression, long fuseAfterRows) {
        var inner = new Scope(fuseAfterRows);
        Node root = inner.node(new Terms().of(expression));
        return batch -> {
            inner.moveTo(batch);
            return root.value();
        };
    }

    @Override
    Vector compute(int count) {
        return function.apply(this);
    }

    @Override
    String describe() {
        return "whole vectors to " + term.type;
    }

    @Override
    List<Node> parts() {
        return arguments;
    }

    @Override
    public int rowCount() {
        return scope.rowCount();
    }

    @Override
    public Vector column(int column) {
        return arguments.get(column).value();
    }

    @Override
    public Vector gather(int column, int[] rows, int count, VectorBuffer into) {
        return arguments.get(column).gather(rows, count, into);
    }
}
