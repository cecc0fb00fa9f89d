package dev.skein.operators.kernel;

import dev.skein.core.plan.Expr;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.operators.ExecutionOptions;
import java.util.ArrayList;
import java.util.List;

/// The expressions of one operator, ready to evaluate. Thread-safe. Kernels are fetched or generated when a batch
/// first needs them.
public final class Program {
    private final List<Term> terms;
    private final long fuseAfterRows;

    private Program(List<Term> terms, long fuseAfterRows) {
        this.terms = terms;
        this.fuseAfterRows = fuseAfterRows;
    }

    public static Program compile(List<Expr> expressions, ExecutionOptions options) {
        return new Program(new Terms().of(expressions), options.fuseAfterRows());
    }

    public Evaluator newEvaluator() {
        return new Results(terms, fuseAfterRows);
    }

    /// The kernels, as they are once fused: a tree for each expression.
    public String describe() {
        return NodePrinter.print(new Results(terms, fuseAfterRows).nodes);
    }

    private static final class Results implements Evaluator, Batch {
        private final Scope scope;
        private final List<Node> nodes = new ArrayList<>();

        Results(List<Term> terms, long fuseAfterRows) {
            scope = new Scope(fuseAfterRows);
            for (Term term : terms) {
                nodes.add(scope.node(term));
            }
        }

        @Override
        public Batch evaluate(Batch input) {
            scope.moveTo(input);
            return this;
        }

        @Override
        public int rowCount() {
            return scope.rowCount();
        }

        @Override
        public Vector column(int column) {
            return nodes.get(column).value();
        }

        @Override
        public Vector gather(int column, int[] rows, int count, VectorBuffer into) {
            return nodes.get(column).gather(rows, count, into);
        }
    }
}
