package dev.skein.planner.dialect;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.functions.Argument;
import dev.skein.functions.FunctionRegistry;
import dev.skein.planner.syntax.Expression;
import java.util.List;

/// The rules that the binder is handed.
public interface Dialect {
    Expr.Literal literal(Expression.Literal literal);

    Type type(Expression.TypeName name);

    FunctionRegistry functions();

    /// Whether the dialect has a function or table function of this lower-case name, even if Skein lacks it.
    boolean definesFunction(String name);

    /// The type in which CASE, COALESCE and VALUES combine values.
    Type commonType(List<Argument> arguments);

    /// The type in which a set operation combines columns.
    Type unionType(List<Argument> columns);

    /// The type in which values are compared.
    Type comparisonType(List<Argument> arguments);

    /// Where a sort puts NULL when the query does not say.
    boolean nullsFirst(boolean descending);

    /// The name of a result column that has no alias and is not a bare column.
    String columnName(Expression expression);
}
