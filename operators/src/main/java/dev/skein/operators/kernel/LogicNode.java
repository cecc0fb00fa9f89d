package dev.skein.operators.kernel;

import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.functions.define.Range;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// AND or OR, computing each term for the rows that no earlier one has decided.
final class LogicNode extends Node {
    private final boolean isAnd;
    private final List<Branch> branches;
    private final Rows open = new Rows();
    private @Nullable Selector selector;

    LogicNode(Scope scope, Term term, boolean isAnd) {
        super(scope, term);
        this.isAnd = isAnd;
        branches = Branch.of(term.arguments, scope.fuseAfterRows);
    }

    @Override
    Vector compute(int count) {
        long neutral = isAnd ? 1 : 0;
        LongVector result = Vectors.bound(buffer.longs(count), Range.TRUTH);
        Arrays.fill(result.values(), 0, count, neutral);
        open.reset(scope.batch());
        for (int i = 0; i < branches.size() && open.count() > 0; i++) {
            LongVector piece = (LongVector) branches.get(i).evaluate(open.view());
            if (piece.nulls() != null && result.nulls() == null) {
                result.createNulls(count);
            }
            open.keep(combine(piece, neutral, result));
        }
        return result;
    }

    @Override
    int select(int[] selected) {
        if (selector == null) {
            selector = isAnd ? new Conjunction(branches) : new Disjunction(branches);
        }
        return selector.select(scope.batch(), selected);
    }

    @Override
    String describe() {
        return (isAnd ? "and" : "or") + ", each term for the rows that are undecided";
    }

    @Override
    List<Node> parts() {
        return Branch.nodes(branches);
    }

    /// Returns how many rows stay open, and notes their positions.
    private int combine(LongVector piece, long neutral, LongVector result) {
        int[] rows = open.rows();
        int[] positions = open.positions();
        long[] truth = piece.values();
        long[] values = result.values();
        boolean[] nulls = result.nulls();
        int kept = 0;
        for (int i = 0; i < open.count(); i++) {
            boolean unknown = piece.isNull(i);
            long value = unknown ? neutral : truth[i];
            values[rows[i]] = value;
            if (nulls != null) {
                nulls[rows[i]] = value == neutral && (unknown || nulls[rows[i]]);
            }
            positions[kept] = i;
            kept += (int) (value ^ neutral ^ 1);
        }
        return kept;
    }
}
