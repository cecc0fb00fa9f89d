package dev.skein.planner.algebra;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import java.util.List;
import org.junit.jupiter.api.Test;

class LiteralsTest {
    @Test
    void everyTypeSurvivesCalcite() {
        for (Type.Kind kind : Type.Kind.values()) {
            Type type = kind == Type.Kind.DECIMAL ? Type.decimal(38, 37) : Type.of(kind);
            assertThat(Exprs.from(Literals.of(type, Value.NULL))).isEqualTo(new Expr.Literal(Value.NULL, type));
        }
    }

    @Test
    void valuesThatCalciteWouldChangeSurvive() {
        for (Expr.Literal literal : List.of(
                new Expr.Literal(new Value.Real(-0.0), Type.DOUBLE),
                new Expr.Literal(new Value.Real(Double.NaN), Type.FLOAT),
                new Expr.Literal(Value.wide(Long.MIN_VALUE, 0), Type.HUGEINT),
                new Expr.Literal(new Value.Int(-1_000_000), Type.DATE),
                new Expr.Literal(new Value.Int(1), Type.TIMESTAMP),
                new Expr.Literal(Value.text("ж😀"), Type.VARCHAR),
                new Expr.Literal(Value.FALSE, Type.BOOLEAN))) {
            assertThat(Exprs.from(Literals.of(literal.type(), literal.value()))).isEqualTo(literal);
        }
    }

    @Test
    void constantsAreEqualOnlyInTypeAndBits() {
        assertThat(Literals.of(Type.DOUBLE, new Value.Real(0.0)))
                .isEqualTo(Literals.of(Type.DOUBLE, new Value.Real(0.0)))
                .isNotEqualTo(Literals.of(Type.DOUBLE, new Value.Real(-0.0)))
                .isNotEqualTo(Literals.of(Type.FLOAT, new Value.Real(0.0)));
        assertThat(Literals.of(Type.BLOB, new Value.Bytes(new byte[] {-1})))
                .isNotEqualTo(Literals.of(Type.BLOB, new Value.Bytes(new byte[] {-2})));
    }
}
