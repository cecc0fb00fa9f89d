package dev.skein.planner.bind;

import dev.skein.core.plan.PlanNode;
import dev.skein.core.plan.WindowSpec;
import dev.skein.planner.algebra.Algebra;
import dev.skein.planner.algebra.RelTypes;
import dev.skein.planner.algebra.WindowRel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;

/// The window functions of one SELECT.
///
/// While clauses are bound, a window function is a call whose operands are all that it reads, so it is lifted above an
/// aggregation like any other. Afterwards each becomes a column of a [WindowRel].
final class Windows {
    private final Map<RexNode, Integer> inputs = new LinkedHashMap<>();
    private final Map<RexNode, Integer> columns = new HashMap<>();
    private RelNode plan;

    /// `spec` has one call, and its columns are the operands.
    private static final class Marker extends SqlSpecialOperator {
        private final WindowSpec spec;

        Marker(WindowSpec spec) {
            super(spec.toString(), SqlKind.OTHER_FUNCTION);
            this.spec = spec;
        }

        @Override
        public boolean isDeterministic() {
            return false;
        }
    }

    /// Computes the window functions in `expressions`, as columns after those of `input`.
    Windows(RelNode input, List<RexNode> expressions, Scope scope) {
        this.plan = input;
        List<RexCall> calls = new ArrayList<>();
        expressions.forEach(expression -> collect(expression, calls));

        Plans.columns(input).forEach(this::number);
        Map<WindowSpec, Map<RexCall, WindowSpec.Call>> byWindow = new LinkedHashMap<>();
        for (RexCall call : calls) {
            WindowSpec spec = ((Marker) call.getOperator())
                    .spec.mapColumns(operand -> number(call.getOperands().get(operand)));
            byWindow.computeIfAbsent(spec.withCalls(List.of()), _ -> new LinkedHashMap<>())
                    .put(call, spec.calls().getFirst());
        }
        plan = Plans.project(input, List.copyOf(inputs.keySet()), null, scope);
        // A window without keys comes first, so that it sees the rows in the source's order.
        byWindow.entrySet().stream()
                .sorted(Comparator.comparing(entry -> !entry.getKey().sortKeys().isEmpty()))
                .forEach(entry -> add(entry.getKey(), entry.getValue()));
    }

    static RexNode call(
            List<Integer> partition, List<PlanNode.SortKey> order, WindowSpec.Call call, List<RexNode> operands) {
        Marker marker = new Marker(new WindowSpec(partition, order, List.of(call), PlanNode.NO_LIMIT));
        return Algebra.REX.makeCall(RelTypes.of(call.function().type()), marker, operands);
    }

    static boolean isWindow(RexCall call) {
        return call.getOperator() instanceof Marker;
    }

    static boolean occurIn(RexNode expression) {
        return expression instanceof RexCall call
                && (call.getOperator() instanceof Marker
                        || call.getOperands().stream().anyMatch(Windows::occurIn));
    }

    RelNode plan() {
        return plan;
    }

    /// Rewrites one of the expressions to read [#plan].
    RexNode lift(RexNode expression) {
        return expression.accept(new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall call) {
                return call.getOperator() instanceof Marker
                        ? RexInputRef.of(Objects.requireNonNull(columns.get(call)), plan.getRowType())
                        : super.visitCall(call);
            }
        });
    }

    private void add(WindowSpec window, Map<RexCall, WindowSpec.Call> calls) {
        calls.keySet().forEach(call -> columns.put(call, inputs.size() + columns.size()));
        plan = new WindowRel(plan, window.withCalls(List.copyOf(calls.values())));
    }

    private int number(RexNode input) {
        return inputs.computeIfAbsent(input, _ -> inputs.size());
    }

    private static void collect(RexNode expression, List<RexCall> calls) {
        if (expression instanceof RexCall call) {
            if (call.getOperator() instanceof Marker) {
                calls.add(call);
            } else {
                call.getOperands().forEach(operand -> collect(operand, calls));
            }
        }
    }
}
