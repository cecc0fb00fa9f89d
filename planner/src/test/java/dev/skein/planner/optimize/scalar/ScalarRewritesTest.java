package dev.skein.planner.optimize.scalar;

import static dev.skein.core.plan.Comparison.EQUAL;
import static dev.skein.core.plan.Comparison.GREATER;
import static dev.skein.core.plan.Comparison.GREATER_OR_EQUAL;
import static dev.skein.core.plan.Comparison.LESS;
import static dev.skein.core.plan.Comparison.LESS_OR_EQUAL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScalarRewritesTest {
    private static final Expr N = new Expr.Column(0, Type.INTEGER);
    private static final Expr A = new Expr.Column(1, Type.BOOLEAN);
    private static final Expr B = new Expr.Column(2, Type.BOOLEAN);
    private static final Expr C = new Expr.Column(3, Type.BOOLEAN);
    private static final Expr DAY = new Expr.Column(4, Type.DATE);
    private static final Expr FALLIBLE = new Expr.Cast(new Expr.Column(5, Type.VARCHAR), Type.BOOLEAN, false);
    private static final Expr UNKNOWN = new Expr.Literal(Value.NULL, Type.BOOLEAN);
    private static final Type TENTHS = Type.decimal(11, 1);
    private static final long MICROSECONDS_PER_DAY = 86_400_000_000L;

    @Test
    void notIsPushedToTheComparisons() {
        assertThat(PushNotInward.apply(Conditions.not(or(compare(LESS, N, 1), Conditions.not(B)))))
                .isEqualTo(and(compare(GREATER_OR_EQUAL, N, 1), B));
        assertThat(PushNotInward.apply(Conditions.not(A))).isEqualTo(Conditions.not(A));
    }

    @Test
    void decidedTermsGoButNullStays() {
        assertThat(DropDecidedTerms.apply(and(and(A, Conditions.TRUE), and(B, A))))
                .isEqualTo(and(A, B));
        assertThat(DropDecidedTerms.apply(or(A, Conditions.TRUE))).isEqualTo(Conditions.TRUE);
        assertThat(DropDecidedTerms.apply(and(A, UNKNOWN))).isEqualTo(and(A, UNKNOWN));
        assertThat(DropDecidedTerms.apply(new Expr.Case(List.of(UNKNOWN, A, Conditions.TRUE, B, C), Type.BOOLEAN)))
                .isEqualTo(B);
    }

    @Test
    void commonTermsLeaveADisjunction() {
        assertThat(FactorDisjunction.apply(or(and(A, B), and(C, A)))).isEqualTo(and(A, or(B, C)));
        assertThat(FactorDisjunction.apply(or(A, and(A, B)))).isEqualTo(A);
    }

    @Test
    void aCommonTermThatCanFailStaysBehindItsGuards() {
        Expr guarded = or(and(A, FALLIBLE), and(B, FALLIBLE));
        assertThat(FactorDisjunction.apply(guarded)).isEqualTo(guarded);
    }

    @Test
    void onlyEqualitiesOnOneColumnBecomeAList() {
        assertThat(GatherEqualitiesIntoList.apply(or(compare(EQUAL, N, 1), compare(EQUAL, N, 2))))
                .isEqualTo(new Expr.In(N, List.of(new Value.Int(1), new Value.Int(2))));
        for (Expr other : List.of(compare(LESS, N, 2), compare(EQUAL, DAY, 2))) {
            Expr mixed = or(compare(EQUAL, N, 1), other);
            assertThat(GatherEqualitiesIntoList.apply(mixed)).isEqualTo(mixed);
        }
    }

    @Test
    void aWideningCastMovesToTheConstant() {
        Expr tenths = new Expr.Cast(N, TENTHS, false);
        assertThat(MoveCastToConstant.apply(compare(EQUAL, tenths, 20))).isEqualTo(compare(EQUAL, N, 2));
        assertThat(MoveCastToConstant.apply(compare(LESS, tenths, -25))).isEqualTo(compare(LESS_OR_EQUAL, N, -3));
        assertThat(MoveCastToConstant.apply(compare(GREATER_OR_EQUAL, tenths, 25)))
                .isEqualTo(compare(GREATER, N, 2));
        Expr midnight = new Expr.Cast(DAY, Type.TIMESTAMP, false);
        assertThat(MoveCastToConstant.apply(compare(LESS, midnight, 3 * MICROSECONDS_PER_DAY)))
                .isEqualTo(compare(LESS, DAY, 3));
        assertThat(MoveCastToConstant.apply(compare(LESS, midnight, -1))).isEqualTo(compare(LESS_OR_EQUAL, DAY, -1));
    }

    @Test
    void aCastStaysIfItLosesDigitsOrTheConstantDoesNotFit() {
        for (Expr kept : List.of(
                compare(EQUAL, new Expr.Cast(N, TENTHS, false), 25),
                compare(EQUAL, new Expr.Cast(new Expr.Column(0, TENTHS), Type.BIGINT, false), 3),
                compare(EQUAL, new Expr.Cast(new Expr.Column(0, Type.TIMESTAMP), Type.DATE, false), 3),
                compare(LESS, new Expr.Cast(N, Type.BIGINT, false), 1L << 31),
                compare(LESS, new Expr.Cast(new Expr.Column(0, Type.UTINYINT), Type.BIGINT, false), -1))) {
            assertThat(MoveCastToConstant.apply(kept)).isEqualTo(kept);
        }
    }

    @Test
    void aConditionRejectsNullsOnlyIfEveryBranchDoes() {
        Expr positive = compare(GREATER, N, 0);
        assertThat(Conditions.rejectsNulls(and(A, positive), column -> column == 0))
                .isTrue();
        assertThat(Conditions.rejectsNulls(Conditions.not(new Expr.IsNull(N)), column -> column == 0))
                .isTrue();
        assertThat(Conditions.rejectsNulls(or(A, positive), column -> column == 0))
                .isFalse();
        assertThat(Conditions.rejectsNulls(compare(Comparison.DISTINCT, N, 0), column -> column == 0))
                .isFalse();
    }

    private static Expr compare(Comparison comparison, Expr left, long right) {
        return new Expr.Compare(comparison, left, new Expr.Literal(new Value.Int(right), left.type()));
    }

    private static Expr and(Expr... terms) {
        return new Expr.And(List.of(terms));
    }

    private static Expr or(Expr... terms) {
        return new Expr.Or(List.of(terms));
    }
}
