package dev.skein.planner.optimize.unnest;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr;
import dev.skein.planner.algebra.Recursion;
import dev.skein.planner.algebra.SharedScan;
import dev.skein.planner.optimize.plan.Determinism;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;

/// Removes every subquery from one plan. Afterwards its only nodes are leaves, filters, projections, aggregates, sorts,
/// unions and `HashJoin`s.
public final class Unnesting {
    private final Correlations correlations = new Correlations();
    private final IdentityHashMap<RelNode, RelNode> translated = new IdentityHashMap<>();
    private final Map<Integer, RelNode> sharedByBinderId = new HashMap<>();
    private final UnaryOperator<Expr> simplifier;
    private int nextSharedId;

    private Unnesting(UnaryOperator<Expr> simplifier) {
        this.simplifier = simplifier;
    }

    /// Each expression passes through `simplifier` on the way, since its simpler form may allow a simpler join.
    public static RelNode apply(RelNode plan, UnaryOperator<Expr> simplifier) {
        return new Unnesting(simplifier).uncorrelated(plan);
    }

    Expr simplify(Expr expression) {
        return simplifier.apply(expression);
    }

    Correlations correlations() {
        return correlations;
    }

    boolean isCorrelated(RelNode rel) {
        return !correlations.of(rel).isEmpty();
    }

    /// Translates a part of the binder's plan that reads no outer column.
    RelNode uncorrelated(RelNode rel) {
        RelNode result = rel instanceof SharedScan scan ? sharedByBinderId.get(scan.sharedId()) : translated.get(rel);
        if (result != null) {
            return result;
        }
        if (rel instanceof SharedScan scan) {
            RelNode definition = uncorrelated(scan.definition());
            result = scan.required()
                    ? new SharedScan(nextSharedId++, scan.name(), definition, true)
                    : share(scan.name(), definition);
            sharedByBinderId.put(scan.sharedId(), result);
        } else {
            result = JoinWithDomain.withoutDomain(this).translate(rel);
            translated.put(rel, result);
        }
        return result;
    }

    /// A plan that may be read more than once. In the step of a recursion, it is computed for each reader.
    RelNode share(String name, RelNode definition) {
        if (Recursion.variesByRound(definition)) {
            if (!new Determinism().holdsFor(definition)) {
                throw new SkeinException(
                        ErrorCode.UNSUPPORTED,
                        "A correlated subquery over rows that a LIMIT or a volatile function chooses is not supported "
                                + "in the step of a recursive CTE; write it as a join");
            }
            return definition;
        }
        return definition instanceof SharedScan ? definition : new SharedScan(nextSharedId++, name, definition);
    }
}
