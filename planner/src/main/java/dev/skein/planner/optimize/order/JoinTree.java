package dev.skein.planner.optimize.order;

import dev.skein.core.plan.JoinKind;
import java.util.List;

/// One way to join a set of relations.
public sealed interface JoinTree {
    long relations();

    /// The rows that come out if no join filter arrives from above.
    double rows();

    double width();

    record Leaf(long relations, double rows, double width, double work) implements JoinTree {}

    record Join(JoinKind kind, JoinTree probe, JoinTree build, long relations, double rows, Keys keys)
            implements JoinTree {
        @Override
        public double width() {
            return (kind.emitsProbeColumns() ? probe.width() : 0) + (kind.emitsBuildColumns() ? build.width() : 0);
        }
    }

    /// Whether a join has a hash key, and the filters that it sends to its probe side.
    record Keys(boolean hashed, List<KeyFilter> filters) {}

    /// Lets `distinct` of `domain` values through, in the relations `reach`.
    record KeyFilter(long reach, double distinct, double domain) {}
}
