package dev.skein.operators.kernel;

import dev.skein.core.vector.Vector;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Implementation.Shortcut;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A function call. For each batch it runs the first of three loops that is right for it: the fused shortcuts of its
/// subtree, once fusion is due; its own shortcut; or its checked method.
final class CallNode extends Node {
    private static final int ROWS_BEFORE_FIRST_COUNT = 1 << 10;
    private static final int ROWS_BETWEEN_COUNTS = 1 << 18;

    final Implementation implementation;
    final Node[] arguments;
    final @Nullable Shortcut shortcut;

    private @Nullable FastLoop fused;
    private @Nullable FastLoop single;
    private @Nullable CheckedLoop checked;
    private boolean fusionDue;
    private long uncountedRows;
    private int nextCount = ROWS_BEFORE_FIRST_COUNT;

    CallNode(Scope scope, Term term, Implementation implementation) {
        super(scope, term);
        this.implementation = implementation;
        shortcut = FastLoop.shortcut(implementation, term.type);
        arguments = new Node[term.arguments.size()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = scope.node(term.arguments.get(i));
        }
    }

    @Override
    Vector compute(int count) {
        FastLoop fast = provenLoop();
        return fast != null ? fast.store(count) : checked().store(count);
    }

    @Override
    int select(int[] selected) {
        FastLoop fast = provenLoop();
        if (fast != null) {
            return fast.select(scope.rowCount(), selected);
        }
        return checked().canSelect() ? checked().select(scope.rowCount(), selected) : super.select(selected);
    }

    @Override
    String describe() {
        if (shortcut == null) {
            return checked().toString();
        }
        return fused() + (implementation.shortcut() == null ? "" : "  -- if bounds allow, else " + name());
    }

    @Override
    List<Node> parts() {
        return shortcut == null ? List.of(arguments) : fused().leaves();
    }

    private String name() {
        return implementation.method().getName();
    }

    private @Nullable FastLoop provenLoop() {
        if (shortcut == null) {
            return null;
        }
        FastLoop loop = isFusionDue() ? fused() : single();
        while (!loop.prove()) {
            if (loop.callCount() == 1) {
                return null;
            }
            loop = single();
        }
        return loop;
    }

    private FastLoop single() {
        if (single == null) {
            single = new FastLoop(this, 1);
        }
        return single;
    }

    /// Rows count by shape, over all threads and queries, since they all share the kernel and the cost of its JIT.
    private boolean isFusionDue() {
        if (fusionDue) {
            return true;
        }
        uncountedRows += scope.rowCount();
        if (uncountedRows >= Math.min(nextCount, scope.fuseAfterRows) && fused().callCount() > 1) {
            fusionDue = fused().countRows(uncountedRows) >= scope.fuseAfterRows;
            uncountedRows = 0;
            nextCount = ROWS_BETWEEN_COUNTS;
        }
        return fusionDue;
    }

    private FastLoop fused() {
        if (fused == null) {
            fused = new FastLoop(this, FastLoop.MAX_CALLS);
        }
        return fused;
    }

    private CheckedLoop checked() {
        if (checked == null) {
            checked = new CheckedLoop(this);
        }
        return checked;
    }
}
