package dev.skein.planner.explain;

import dev.skein.core.plan.PlanNode;
import dev.skein.core.plan.WindowSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/// Describes a window, given the names of its input's columns.
record WindowPrinter(WindowSpec spec, ExpressionPrinter input) {
    String describe() {
        String order = spec.order().stream()
                .map(key -> input.sortKey(key.column(), key.descending(), key.nullsFirst()))
                .collect(Collectors.joining(", "));
        return "Window" + (spec.partition().isEmpty() ? "" : " by " + input.columns(spec.partition()))
                + (order.isEmpty() ? "" : " ordered by " + order)
                + (spec.topRows() == PlanNode.NO_LIMIT ? "" : " top " + spec.topRows())
                + spec.calls().stream()
                        .map(call -> name(call) + frame(call.frame()))
                        .collect(Collectors.joining(", ", ": ", ""));
    }

    List<String> names() {
        List<String> names = new ArrayList<>(input.names());
        spec.calls().forEach(call -> names.add(name(call)));
        return names;
    }

    private String name(WindowSpec.Call call) {
        PlanNode.AggregateCall function = call.function();
        return input.aggregate(function.function(), function.arguments(), function.distinct(), function.filter());
    }

    private static String frame(WindowSpec.Frame frame) {
        return frame.equals(WindowSpec.Frame.DEFAULT)
                ? ""
                : " " + frame.unit() + " " + frame.start().edge() + " to "
                        + frame.end().edge();
    }
}
