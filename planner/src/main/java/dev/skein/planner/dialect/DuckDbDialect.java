package dev.skein.planner.dialect;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.Argument;
import dev.skein.functions.Coercions;
import dev.skein.functions.FunctionRegistry;
import dev.skein.planner.syntax.Expression;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/// The rules of DuckDB 2.0.
public final class DuckDbDialect implements Dialect {
    private static final int HUGEINT_BITS = 128;
    private static final int HUGEINT_DIGITS = 39;

    @Override
    public Expr.Literal literal(Expression.Literal literal) {
        return switch (literal.kind()) {
            case NUMBER -> number(literal);
            case STRING -> new Expr.Literal(Value.text(literal.text()), Type.VARCHAR);
            case BOOLEAN -> new Expr.Literal(literal.text().equals("true") ? Value.TRUE : Value.FALSE, Type.BOOLEAN);
            case NULL -> new Expr.Literal(Value.NULL, Type.NULL);
        };
    }

    @Override
    public Type type(Expression.TypeName name) {
        return DuckDbTypes.resolve(name);
    }

    @Override
    public FunctionRegistry functions() {
        return FunctionRegistry.builtIn();
    }

    @Override
    public boolean definesFunction(String name) {
        return DuckDbWords.FUNCTIONS.contains(name);
    }

    @Override
    public Type commonType(List<Argument> arguments) {
        return Coercions.commonType(arguments);
    }

    @Override
    public Type unionType(List<Argument> columns) {
        boolean text = columns.stream().anyMatch(column -> column.type().equals(Type.VARCHAR));
        return text ? Type.VARCHAR : Coercions.unionType(columns);
    }

    @Override
    public Type comparisonType(List<Argument> arguments) {
        return Coercions.comparisonType(arguments);
    }

    @Override
    public boolean nullsFirst(boolean descending) {
        return false;
    }

    @Override
    public String columnName(Expression expression) {
        return new ExpressionText(new StringBuilder()).expression(expression).toString();
    }

    /// A decimal's precision is the number of digits written, leading zeros included.
    private static Expr.Literal number(Expression.Literal literal) {
        String text = literal.text().replace("_", "");
        boolean exponent = text.indexOf('e') >= 0 || text.indexOf('E') >= 0;
        if (!exponent && text.indexOf('.') < 0) {
            return integer(text, literal);
        }
        int digits = text.length() - (text.startsWith("-") ? 2 : 1);
        if (exponent || digits > Type.MAX_PRECISION) {
            return new Expr.Literal(new Value.Real(Double.parseDouble(text)), Type.DOUBLE);
        }
        BigDecimal decimal = new BigDecimal(text);
        return new Expr.Literal(Value.wide(decimal.unscaledValue()), Type.decimal(digits, decimal.scale()));
    }

    private static Expr.Literal integer(String text, Expression.Literal literal) {
        // Parsing a very long number would take quadratic time.
        BigInteger integer = text.length() > 2 * HUGEINT_DIGITS ? null : new BigInteger(text);
        if (integer == null || integer.bitLength() >= HUGEINT_BITS) {
            throw literal.position().unsupported("An integer beyond HUGEINT", "Add e0 to make it a DOUBLE");
        }
        Type type = Type.HUGEINT;
        if (integer.bitLength() < Long.SIZE) {
            type = integer.bitLength() < Integer.SIZE ? Type.INTEGER : Type.BIGINT;
        }
        return new Expr.Literal(Value.wide(integer), type);
    }
}
