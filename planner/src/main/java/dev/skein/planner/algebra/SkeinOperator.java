package dev.skein.planner.algebra;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.nested.Lambdas;
import java.util.List;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.type.ReturnTypes;
import org.jspecify.annotations.Nullable;

/// An operator whose meaning Calcite does not know, and so cannot rewrite by rules that differ from Skein's.
public final class SkeinOperator extends SqlFunction {
    public sealed interface Meaning {}

    /// Takes no operand.
    public record Constant(Expr.Literal literal) implements Meaning {}

    /// A function of the registry, by its canonical name.
    public record Function(String name, boolean deterministic) implements Meaning {}

    public record Lambda(Expr.Traversal traversal, Expr body) implements Meaning {}

    public record Cast(Type type, boolean orNull) implements Meaning {}

    /// Whether the one operand is among `values`, which have its type and may hold NULL.
    public record InList(List<Value> values) implements Meaning {}

    private final Meaning meaning;
    private final int hash;

    SkeinOperator(String name, Meaning meaning, Type result) {
        super(
                name,
                SqlKind.OTHER_FUNCTION,
                ReturnTypes.explicit(RelTypes.of(result)),
                null,
                null,
                SqlFunctionCategory.SYSTEM);
        this.meaning = meaning;
        this.hash = meaning.hashCode();
    }

    public Meaning meaning() {
        return meaning;
    }

    @Override
    public SqlSyntax getSyntax() {
        return meaning instanceof Constant ? SqlSyntax.FUNCTION_ID : SqlSyntax.FUNCTION;
    }

    @Override
    public boolean isDeterministic() {
        return switch (meaning) {
            case Function function -> function.deterministic;
            case Lambda lambda -> !Lambdas.isVolatile(lambda.body);
            default -> true;
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SkeinOperator operator && hash == operator.hash && meaning.equals(operator.meaning);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
