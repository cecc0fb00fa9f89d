package dev.skein.planner.bind;

import dev.skein.planner.algebra.Algebra;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.util.ImmutableBitSet;

/// Finds and changes the outer columns that subqueries read, at any depth.
final class Correlations {
    private Correlations() {}

    /// A variable for the rows of a relation.
    static RexCorrelVariable newVariable(RelNode relation) {
        return (RexCorrelVariable) Algebra.REX.makeCorrel(
                relation.getRowType(), relation.getCluster().createCorrel());
    }

    /// Replaces each access of the scope's variable. Returns the expression itself if there is none.
    static RexNode replace(RexNode expression, Scope scope, Replacement replacement) {
        RexCorrelVariable variable = scope.variable();
        if (variable == null) {
            return expression;
        }
        return expression.accept(new DeepShuttle(access -> idOf(access).equals(variable.id)
                ? replacement.of(access, access.getField().getIndex())
                : access));
    }

    interface Replacement {
        RexNode of(RexNode access, int column);
    }

    /// The columns of a scope that an expression reads, directly or from its subqueries.
    static ImmutableBitSet columnsRead(RexNode expression, Scope scope) {
        ImmutableBitSet.Builder columns = ImmutableBitSet.builder();
        RexNode _ = replace(expression, scope, (access, column) -> {
            columns.set(column);
            return access;
        });
        expression.accept(new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef column) {
                columns.set(column.getIndex());
                return column;
            }
        });
        return columns.build();
    }

    static boolean readsOuterColumns(RelNode plan) {
        return readsOuterColumns(RexSubQuery.exists(plan));
    }

    /// Whether an expression reads a variable that it does not declare.
    static boolean readsOuterColumns(RexNode expression) {
        Set<CorrelationId> read = new HashSet<>();
        DeepShuttle shuttle = new DeepShuttle(access -> {
            read.add(idOf(access));
            return access;
        });
        expression.accept(shuttle);
        return !shuttle.declared.containsAll(read);
    }

    /// The columns of enclosing queries that a plan reads, each once.
    static List<RexNode> outerColumns(RelNode plan) {
        Set<RexFieldAccess> read = new LinkedHashSet<>();
        DeepShuttle shuttle = new DeepShuttle(access -> {
            read.add(access);
            return access;
        });
        RexSubQuery.exists(plan).accept(shuttle);
        read.removeIf(access -> shuttle.declared.contains(idOf(access)));
        return List.copyOf(read);
    }

    /// Whether a plan reads a column of the scope.
    static boolean reads(RelNode plan, Scope scope) {
        return scope.variable() != null
                && !columnsRead(RexSubQuery.exists(plan), scope).isEmpty();
    }

    private static CorrelationId idOf(RexFieldAccess access) {
        return ((RexCorrelVariable) access.getReferenceExpr()).id;
    }

    /// Calcite's shuttle does not enter a subquery's plan.
    private static final class DeepShuttle extends RexShuttle {
        private final Function<RexFieldAccess, RexNode> change;
        private final Set<CorrelationId> declared = new HashSet<>();

        DeepShuttle(Function<RexFieldAccess, RexNode> change) {
            this.change = change;
        }

        @Override
        public RexNode visitFieldAccess(RexFieldAccess access) {
            return change.apply(access);
        }

        @Override
        public RexNode visitSubQuery(RexSubQuery subquery) {
            RexSubQuery visited = (RexSubQuery) super.visitSubQuery(subquery);
            RelNode plan = visit(visited.rel);
            return plan.equals(visited.rel) ? visited : visited.clone(plan);
        }

        private RelNode visit(RelNode node) {
            declared.addAll(node.getVariablesSet());
            List<RelNode> inputs = new ArrayList<>();
            for (RelNode input : node.getInputs()) {
                inputs.add(visit(input));
            }
            return (inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs)).accept(this);
        }
    }
}
