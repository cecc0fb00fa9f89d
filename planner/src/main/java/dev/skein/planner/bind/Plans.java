package dev.skein.planner.bind;

import com.google.common.collect.ImmutableSet;
import dev.skein.core.type.Type;
import dev.skein.planner.algebra.AggregateCalls;
import dev.skein.planner.algebra.Algebra;
import dev.skein.planner.algebra.Calls;
import dev.skein.planner.algebra.Keys;
import dev.skein.planner.algebra.RelTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.mapping.Mappings;
import org.jspecify.annotations.Nullable;

/// Makes the nodes of a plan.
///
/// While a clause is bound, the node that will evaluate it does not exist, so its subqueries read the scope's
/// provisional variable. The node then gets a variable of its own, for its actual input.
final class Plans {
    private Plans() {}

    static RelNode filter(RelNode input, RexNode condition, Scope scope) {
        Variable variable = new Variable(input, scope, IntUnaryOperator.identity());
        return LogicalFilter.create(input, variable.adopt(RowSubqueries.forFilter(condition)), variable.declaration());
    }

    static RelNode project(
            RelNode input, List<RexNode> expressions, @Nullable List<@Nullable String> names, Scope scope) {
        return project(input, expressions, names, scope, IntUnaryOperator.identity());
    }

    /// `columns` maps the numbers by which subqueries know the scope's columns to those of `input`.
    static RelNode project(
            RelNode input,
            List<RexNode> expressions,
            @Nullable List<@Nullable String> names,
            Scope scope,
            IntUnaryOperator columns) {
        if (expressions.stream().anyMatch(ListExpansions::occursIn)) {
            List<RexNode> plain = new ArrayList<>(expressions);
            RelNode expanded =
                    ListExpansions.plan(input, plain, (below, lists) -> project(below, lists, null, scope, columns));
            return project(expanded, plain, names, scope, columns);
        }
        Variable variable = new Variable(input, scope, columns);
        List<RexNode> adopted = expressions.stream().map(variable::adopt).toList();
        return LogicalProject.create(input, List.of(), adopted, named(input, adopted, names), variable.declaration());
    }

    /// The expressions hold no subquery.
    static RelNode project(RelNode input, List<RexNode> expressions) {
        List<@Nullable String> names = named(input, expressions, null);
        return LogicalProject.create(input, List.of(), expressions, names, ImmutableSet.of());
    }

    static List<RexNode> columns(RelNode input) {
        return columns(input, input.getRowType().getFieldCount());
    }

    /// The first `count` columns, in a list that may be added to.
    static List<RexNode> columns(RelNode input, int count) {
        return new ArrayList<>(IntStream.range(0, count)
                .<RexNode>mapToObj(column -> RexInputRef.of(column, input.getRowType()))
                .toList());
    }

    static RelNode firstColumns(RelNode input, int count) {
        return count == input.getRowType().getFieldCount() ? input : project(input, columns(input, count));
    }

    /// The casts must exist.
    static RelNode cast(RelNode input, List<Type> types) {
        List<RexNode> columns = columns(input);
        List<RexNode> cast = IntStream.range(0, types.size())
                .mapToObj(column -> Calls.cast(columns.get(column), types.get(column), false))
                .toList();
        return cast.equals(columns)
                ? input
                : LogicalProject.create(
                        input, List.of(), cast, input.getRowType().getFieldNames(), ImmutableSet.of());
    }

    static RelNode join(RelNode left, RelNode right, RexNode condition, JoinRelType type) {
        return LogicalJoin.create(left, right, List.of(), condition, ImmutableSet.of(), type);
    }

    /// Groups by the first `keys` columns. One that needs a [stand-in][Keys] is grouped by that, and any of its equal
    /// values represents the group.
    static RelNode aggregate(RelNode input, int keys, List<AggregateCall> calls) {
        List<RexNode> inputs = columns(input);
        List<AggregateCall> all = new ArrayList<>(calls);
        List<Integer> outputs =
                new ArrayList<>(IntStream.range(0, keys + calls.size()).boxed().toList());
        for (int key = 0; key < keys; key++) {
            RexNode value = inputs.get(key);
            if (!Keys.forEquality(value).equals(value)) {
                int moved = inputs.size();
                Mappings.TargetMapping mapping = Mappings.target(swap(key, moved), moved + 1, moved + 1);
                inputs.set(key, Keys.forEquality(value));
                inputs.add(value);
                all.replaceAll(call -> call.transform(mapping));
                outputs.set(key, keys + all.size());
                all.add(AggregateCalls.of(
                        "any_value", RelTypes.typeOf(value), List.of(moved), false, AggregateCalls.NO_FILTER));
            }
        }
        if (all.size() == calls.size()) {
            return LogicalAggregate.create(input, List.of(), ImmutableBitSet.range(keys), null, calls);
        }
        RelNode groups =
                LogicalAggregate.create(project(input, inputs), List.of(), ImmutableBitSet.range(keys), null, all);
        return project(groups, outputs.stream().map(columns(groups)::get).toList());
    }

    private static IntFunction<Integer> swap(int first, int second) {
        return column -> column == first ? second : column == second ? first : column;
    }

    /// A column that is passed on keeps its name, unless it is given one.
    private static List<@Nullable String> named(
            RelNode input, List<RexNode> expressions, @Nullable List<@Nullable String> names) {
        List<@Nullable String> result = new ArrayList<>();
        for (RexNode expression : expressions) {
            String name = names == null || result.size() >= names.size() ? null : names.get(result.size());
            if (name == null && expression instanceof RexInputRef column) {
                name = input.getRowType().getFieldList().get(column.getIndex()).getName();
            }
            result.add(name);
        }
        return result;
    }

    private static final class Variable {
        private final RelNode input;
        private final Scope scope;
        private final IntUnaryOperator columns;
        private @Nullable RexCorrelVariable own;

        Variable(RelNode input, Scope scope, IntUnaryOperator columns) {
            this.input = input;
            this.scope = scope;
            this.columns = columns;
        }

        RexNode adopt(RexNode expression) {
            return Correlations.replace(expression, scope, (_, column) -> {
                if (own == null) {
                    own = Correlations.newVariable(input);
                }
                return Algebra.REX.makeFieldAccess(own, columns.applyAsInt(column));
            });
        }

        ImmutableSet<CorrelationId> declaration() {
            return own == null ? ImmutableSet.of() : ImmutableSet.of(own.id);
        }
    }
}
