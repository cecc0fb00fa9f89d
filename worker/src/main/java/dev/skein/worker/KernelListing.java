package dev.skein.worker;

import dev.skein.core.plan.Expr;
import dev.skein.core.plan.PlanNode;
import dev.skein.core.plan.TaskGraph;
import dev.skein.operators.ExecutionOptions;
import dev.skein.operators.kernel.Predicate;
import dev.skein.operators.kernel.Program;
import java.util.List;

/// The generated code of a task graph, as text.
final class KernelListing {
    private KernelListing() {}

    static String of(TaskGraph graph) {
        StringBuilder text = new StringBuilder();
        graph.stages().forEach(stage -> append(stage.root(), text));
        return text.toString();
    }

    private static void append(PlanNode node, StringBuilder text) {
        String kernels = switch (node) {
            case PlanNode.Scan scan -> describe(scan.filters());
            case PlanNode.Filter filter -> describe(List.of(filter.condition()));
            case PlanNode.HashJoin join -> describe(join.residual());
            case PlanNode.Project project ->
                Program.compile(project.expressions(), ExecutionOptions.DEFAULT).describe();
            default -> "";
        };
        if (!kernels.isBlank()) {
            text.append(QueryResources.nameOf(node)).append('\n').append(kernels.indent(2));
        }
        node.inputs().forEach(input -> append(input, text));
    }

    private static String describe(List<Expr> conjuncts) {
        return conjuncts.isEmpty()
                ? ""
                : Predicate.compile(conjuncts, ExecutionOptions.DEFAULT).describe();
    }
}
