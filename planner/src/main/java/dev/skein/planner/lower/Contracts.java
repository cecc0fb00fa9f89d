package dev.skein.planner.lower;

import dev.skein.core.plan.ExchangeContract;
import dev.skein.core.plan.ExchangeContract.Distribution;
import dev.skein.core.plan.Expr;
import dev.skein.core.plan.PlanNode;
import dev.skein.core.plan.PlanNode.SortKey;
import dev.skein.core.plan.TaskGraph;
import dev.skein.core.plan.TaskGraph.Stage;
import dev.skein.core.type.Field;
import java.util.ArrayList;
import java.util.List;

/// Checks that every stage keeps its contract and that its readers ask for no more, so that a planner's bug is an
/// error here rather than a wrong answer on a worker.
public final class Contracts {
    private Contracts() {}

    public static void check(TaskGraph graph) {
        int[] readers = new int[graph.stages().size()];
        for (Stage stage : graph.stages()) {
            ExchangeContract contract = stage.output();
            require(contract.types().equals(stage.root().types()), stage, "gives other types than it promises");
            boolean sorted = contract.ordering().equals(ordering(stage.root()));
            require(sorted || contract.distribution() == Distribution.RANGE, stage, "is not in the order it promises");
            boolean keyed =
                    contract.distribution() == Distribution.HASH || contract.distribution() == Distribution.RANGE;
            require(keyed != contract.keys().isEmpty(), stage, "has keys that do not suit its distribution");
            checkReads(graph, stage, stage.root(), readers);
        }
        Stage last = graph.stages().getLast();
        require(last.output().distribution() == Distribution.GATHER, last, "does not gather the result");
        require(
                last.output()
                        .types()
                        .equals(graph.columns().stream().map(Field::type).toList()),
                last,
                "does not give the result's columns");
        for (Stage stage : graph.stages().subList(0, last.id())) {
            require(readers[stage.id()] > 0, stage, "has no reader");
        }
    }

    /// The order of a node's rows, as far as its columns show it.
    public static List<SortKey> ordering(PlanNode node) {
        return switch (node) {
            case PlanNode.Sort sort -> sort.keys();
            case PlanNode.Limit _, PlanNode.Filter _ -> ordering(node.inputs().getFirst());
            case PlanNode.Project project -> {
                List<Integer> sources = project.expressions().stream()
                        .map(expression -> expression instanceof Expr.Column column ? column.index() : -1)
                        .toList();
                List<SortKey> keys = new ArrayList<>();
                for (SortKey key : ordering(project.input())) {
                    int column = sources.indexOf(key.column());
                    if (column < 0) {
                        break;
                    }
                    keys.add(new SortKey(column, key.descending(), key.nullsFirst()));
                }
                yield List.copyOf(keys);
            }
            default -> List.of();
        };
    }

    private static void checkReads(TaskGraph graph, Stage stage, PlanNode node, int[] readers) {
        if (node instanceof PlanNode.Receive receive) {
            require(receive.stage() < stage.id(), stage, "reads a stage that does not come before it");
            require(
                    receive.types()
                            .equals(graph.stages().get(receive.stage()).output().types()),
                    stage,
                    "reads other types than its producer gives");
            boolean gathered = graph.stages().get(receive.stage()).output().distribution() == Distribution.GATHER;
            require(
                    !gathered || stage.placement() == TaskGraph.Placement.ONE_WORKER,
                    stage,
                    "reads on every worker what is gathered on one");
            readers[receive.stage()]++;
        }
        if (node instanceof PlanNode.FinalAggregate merge) {
            require(
                    merge.stage() < stage.id()
                            && graph.stages().get(merge.stage()).root() instanceof PlanNode.PartialAggregate
                            && readers[merge.stage()]++ == 0,
                    stage,
                    "is not the one reader of the groups that it merges");
        }
        node.inputs().forEach(input -> checkReads(graph, stage, input, readers));
    }

    private static void require(boolean holds, Stage stage, String breach) {
        if (!holds) {
            throw new IllegalStateException("Stage " + stage.id() + " " + breach);
        }
    }
}
