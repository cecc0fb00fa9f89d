package dev.skein.planner.bind;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.PlanNode;
import dev.skein.core.plan.WindowSpec;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.vector.Hashes;
import dev.skein.planner.algebra.Calls;
import dev.skein.planner.algebra.Literals;
import dev.skein.planner.algebra.RelTypes;
import dev.skein.planner.algebra.WindowRel;
import dev.skein.planner.syntax.Relation;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexNode;

/// Binds USING SAMPLE and TABLESAMPLE. Each row draws a number, and those with the lowest are kept.
final class Sampling {
    /// A prime whose square fits a BIGINT.
    private static final long MODULUS = Integer.MAX_VALUE;

    private static final List<Long> ROUND_KEYS = List.of(1_327_217_885L, 889_516_853L, 1_572_067_139L);

    private Sampling() {}

    static Scope bind(Relation.Sampled sample, Environment environment) {
        Scope input = FromBinder.bind(sample.input(), environment);
        RelNode drawn = sample.seed() == null
                ? Numbering.append(input.plan(), List.of(Calls.function("random", false, List.of(), Type.DOUBLE)))
                : seeded(input.plan(), sample.seed());
        RelNode kept = switch (sample.unit()) {
            case ROWS -> Numbering.sortedByLast(drawn, false, Literals.rowCount(Math.round(sample.size())));
            case CHANCE -> atMost(drawn, Numbering.lastColumn(drawn), real(sample.size() / 100));
            case SHARE -> share(drawn, sample.size() / 100);
        };
        return new Scope(Plans.firstColumns(kept, input.width()), input.columns());
    }

    /// Scrambles each row's number by squaring it, so the draw does not depend on threads or workers.
    private static RelNode seeded(RelNode input, long seed) {
        RelNode plan = Numbering.rowNumber(input, List.of(), List.of());
        for (long key : ROUND_KEYS) {
            long offset = Math.floorMod(Hashes.mix(Hashes.mix(seed) + key), MODULUS);
            RexNode shifted = reduced(call("+", Numbering.lastColumn(plan), integer(offset)));
            plan = Numbering.append(plan, List.of(reduced(call("*", shifted, shifted))));
        }
        RexNode number = Calls.cast(Numbering.lastColumn(plan), Type.DOUBLE, false);
        return Numbering.append(plan, List.of(call("*", call("+", number, real(0.5)), real(1.0 / MODULUS))));
    }

    private static RelNode share(RelNode drawn, double share) {
        var order = List.of(new PlanNode.SortKey(drawn.getRowType().getFieldCount() - 1, false, false));
        RelNode counted = new WindowRel(drawn, WindowSpec.of("count", List.of(), Type.BIGINT, List.of(), List.of()));
        RelNode ranked = Numbering.rowNumber(counted, List.of(), order);
        RexNode wanted = call("*", Calls.cast(Numbering.lastColumn(counted), Type.DOUBLE, false), real(share));
        return atMost(
                ranked, Calls.cast(Numbering.lastColumn(ranked), Type.DOUBLE, false), call("+", wanted, real(0.5)));
    }

    private static RelNode atMost(RelNode rows, RexNode value, RexNode bound) {
        return LogicalFilter.create(rows, Calls.compare(Comparison.LESS_OR_EQUAL, value, bound));
    }

    private static RexNode reduced(RexNode number) {
        return call("%", number, integer(MODULUS));
    }

    private static RexNode call(String operator, RexNode left, RexNode right) {
        return Calls.function(operator, true, List.of(left, right), RelTypes.typeOf(left));
    }

    private static RexNode integer(long value) {
        return Literals.of(Type.BIGINT, new Value.Int(value));
    }

    private static RexNode real(double value) {
        return Literals.of(Type.DOUBLE, new Value.Real(value));
    }
}
