package dev.skein.planner.explain;

import dev.skein.core.plan.Expr;
import dev.skein.planner.algebra.AggregateCalls;
import dev.skein.planner.algebra.ConstantRows;
import dev.skein.planner.algebra.Leaf;
import dev.skein.planner.algebra.ListExpansion;
import dev.skein.planner.algebra.RangeScan;
import dev.skein.planner.algebra.Recursion;
import dev.skein.planner.algebra.SharedScan;
import dev.skein.planner.algebra.SourceScan;
import dev.skein.planner.algebra.WindowRel;
import dev.skein.planner.algebra.WorkingScan;
import dev.skein.planner.optimize.estimate.Estimator;
import dev.skein.planner.optimize.plan.HashJoin;
import dev.skein.planner.optimize.plan.Rels;
import dev.skein.planner.optimize.scalar.Conditions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelFieldCollation.NullDirection;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;

/// Prints an optimized plan with each node's estimated rows, which are those it would give without join filters. A
/// shared subplan is printed below its first reference.
public final class LogicalPlanPrinter {
    private final Estimator estimator = new Estimator();
    private final IdentityHashMap<RelNode, List<String>> namesByNode = new IdentityHashMap<>();
    private final Set<Integer> printedShared = new HashSet<>();
    private final StringBuilder text = new StringBuilder();

    private LogicalPlanPrinter() {}

    public static String print(RelNode plan) {
        LogicalPlanPrinter printer = new LogicalPlanPrinter();
        printer.node(plan, "");
        return printer.text.toString();
    }

    private void node(RelNode rel, String indent) {
        text.append(indent).append(describe(rel));
        text.append(String.format(
                Locale.ROOT, "  (~%,.0f rows)\n", estimator.of(rel).rows()));
        if (rel instanceof SharedScan shared && printedShared.add(shared.sharedId())) {
            node(shared.definition(), indent + "  ");
        }
        rel.getInputs().forEach(input -> node(input, indent + "  "));
    }

    private String describe(RelNode rel) {
        return switch (rel) {
            case SourceScan scan -> "Scan " + scan.source().spec().name();
            case ConstantRows _ -> "Values";
            case RangeScan _ -> "Range";
            case WorkingScan scan -> "WorkingTable " + scan.table();
            case Recursion recursion -> "Recursion " + recursion.table() + (recursion.distinct() ? " distinct" : "");
            case SharedScan shared -> "Shared " + shared.sharedId() + ": " + shared.name();
            case Filter filter -> "Filter " + input(filter).conjunction(Rels.conjuncts(filter));
            case Project project -> "Project " + input(project).list(Rels.expressions(project));
            case HashJoin join -> join(join);
            case Aggregate aggregate -> ColumnNames.aggregate(names(aggregate), aggregate.getGroupCount());
            case ListExpansion unnest -> "Unnest " + input(unnest).columns(unnest.columns());
            case Sort sort -> sort(sort);
            case WindowRel window -> new WindowPrinter(window.spec(), input(window)).describe();
            default -> "UnionAll";
        };
    }

    private String join(HashJoin join) {
        ExpressionPrinter pair = new ExpressionPrinter(ColumnNames.pair(names(join.getLeft()), names(join.getRight())));
        List<Expr> conditions = join.conditions();
        return "Join " + join.kind() + (conditions.isEmpty() ? "" : " on " + pair.conjunction(conditions))
                + (join.test().equals(Conditions.TRUE) ? "" : " testing " + pair.print(join.test()));
    }

    private String sort(Sort sort) {
        String keys = sort.getCollation().getFieldCollations().stream()
                .map(key -> input(sort)
                        .sortKey(
                                key.getFieldIndex(),
                                key.getDirection().isDescending(),
                                key.nullDirection == NullDirection.FIRST))
                .collect(Collectors.joining(", "));
        String limit = sort.fetch == null ? "all" : String.valueOf(Rels.limit(sort));
        return (keys.isEmpty() ? "Limit " + limit : "Sort by " + keys + (sort.fetch == null ? "" : " limit " + limit))
                + (Rels.offset(sort) == 0 ? "" : " offset " + Rels.offset(sort));
    }

    private ExpressionPrinter input(RelNode rel) {
        return new ExpressionPrinter(names(rel.getInput(0)));
    }

    private List<String> names(RelNode rel) {
        List<String> names = namesByNode.get(rel);
        if (names == null) {
            names = deriveNames(rel);
            namesByNode.put(rel, names);
        }
        return names;
    }

    private List<String> deriveNames(RelNode rel) {
        return switch (rel) {
            case SharedScan shared -> names(shared.definition());
            case WorkingScan scan ->
                IntStream.range(0, scan.getRowType().getFieldCount())
                        .mapToObj(column -> "col" + column)
                        .toList();
            case Leaf leaf -> leaf.getRowType().getFieldNames();
            case Project project ->
                Rels.expressions(project).stream().map(input(project)::name).toList();
            case HashJoin join -> ColumnNames.output(join.kind(), names(join.getLeft()), names(join.getRight()));
            case Aggregate aggregate -> {
                ExpressionPrinter input = input(aggregate);
                List<String> names = new ArrayList<>(input.names().subList(0, aggregate.getGroupCount()));
                for (AggregateCall call : aggregate.getAggCallList()) {
                    names.add(input.aggregate(
                            AggregateCalls.name(call), call.getArgList(), call.isDistinct(), call.filterArg));
                }
                yield names;
            }
            case WindowRel window -> new WindowPrinter(window.spec(), input(window)).names();
            default -> names(rel.getInput(0));
        };
    }
}
