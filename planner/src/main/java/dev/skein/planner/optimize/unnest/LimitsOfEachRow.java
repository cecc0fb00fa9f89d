package dev.skein.planner.optimize.unnest;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.plan.WindowSpec;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.planner.algebra.Literals;
import dev.skein.planner.algebra.WindowRel;
import dev.skein.planner.optimize.plan.Columns;
import dev.skein.planner.optimize.plan.Rels;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalSort;
import org.jspecify.annotations.Nullable;

/// LIMIT and OFFSET in a correlated subquery, which count the rows of each outer value apart.
final class LimitsOfEachRow {
    private LimitsOfEachRow() {}

    /// `input` has the sort's columns, and then those of the domain.
    static RelNode apply(Sort sort, RelNode input) {
        int width = Columns.count(input);
        List<Integer> partition =
                IntStream.range(Columns.count(sort), width).boxed().toList();
        RelNode numbered =
                new WindowRel(input, WindowSpec.of("row_number", List.of(), Type.BIGINT, partition, Rels.keys(sort)));
        Expr number = Columns.of(numbered, width);
        List<Expr> bounds = new ArrayList<>();
        if (Rels.offset(sort) > 0) {
            bounds.add(new Expr.Compare(Comparison.GREATER, number, literal(Rels.offset(sort))));
        }
        bounds.add(new Expr.Compare(
                Comparison.LESS_OR_EQUAL, number, literal(saturatedSum(Rels.offset(sort), Rels.limit(sort)))));
        return Rels.project(Rels.filter(numbered, bounds), Columns.of(input));
    }

    /// Merges a bare limit with the ORDER BY of a query below it, whose order would be lost. Null if there is none.
    static @Nullable RelNode ontoItsOrder(Sort limit) {
        return limit.getCollation().getKeys().isEmpty() ? merge(limit, limit.getInput()) : null;
    }

    private static @Nullable RelNode merge(Sort limit, RelNode rows) {
        if (rows instanceof Sort sort) {
            long left = Math.max(0, Rels.limit(sort) - Rels.offset(limit));
            return LogicalSort.create(
                    sort.getInput(),
                    sort.getCollation(),
                    Literals.rowCount(saturatedSum(Rels.offset(sort), Rels.offset(limit))),
                    Literals.rowCount(Math.min(left, Rels.limit(limit))));
        }
        RelNode below = rows instanceof Project ? merge(limit, rows.getInput(0)) : null;
        return below == null ? null : rows.copy(rows.getTraitSet(), List.of(below));
    }

    private static long saturatedSum(long one, long other) {
        return one + Math.min(other, Long.MAX_VALUE - one);
    }

    private static Expr literal(long value) {
        return new Expr.Literal(new Value.Int(value), Type.BIGINT);
    }
}
