package dev.skein.operators.kernel;

import static java.util.stream.Collectors.joining;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.vector.Batch;
import dev.skein.functions.Argument;
import dev.skein.functions.Coercions;
import dev.skein.functions.FunctionRegistry;
import dev.skein.functions.Signature;
import dev.skein.functions.define.Implementation;
import dev.skein.operators.ExecutionOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/// One expression twice: as DuckDB's SQL, and as the binder would give it to the kernels.
record Sql(String text, Expr expr, boolean isBareLiteral) {
    static final Sql NULL = new Sql("NULL", new Expr.Literal(Value.NULL, Type.NULL), true);

    private static final Set<String> INFIX = Set.of("+", "-", "*", "/", "//", "%", "||", "like", "ilike");

    Sql(String text, Expr expr) {
        this(text, expr, false);
    }

    static Sql integer(int value) {
        return new Sql("(" + value + ")", new Expr.Literal(new Value.Int(value), Type.INTEGER), true);
    }

    static Sql text(String value) {
        return new Sql("'" + value.replace("'", "''") + "'", new Expr.Literal(Value.text(value), Type.VARCHAR), true);
    }

    static Sql constant(String value, Type type) {
        return new Sql(text(value).cast(type, false).text, text(value).as(type));
    }

    static Sql call(String name, Sql... arguments) {
        return call(name, List.of(arguments));
    }

    static Sql call(String name, List<Sql> arguments) {
        Signature signature = FunctionRegistry.builtIn().resolve(name, asArguments(arguments));
        List<Expr> cast = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            cast.add(arguments.get(i).as(signature.parameters().get(i)));
        }
        String text = switch (name) {
            case "negate" -> "(- " + arguments.getFirst().text + ")";
            case "not" -> "(NOT " + arguments.getFirst().text + ")";
            default ->
                INFIX.contains(name) ? join(arguments, " " + name + " ") : '"' + name + '"' + join(arguments, ", ");
        };
        return new Sql(text, new Expr.Call(signature.name(), cast, signature.result()));
    }

    static Sql and(List<Sql> terms) {
        return new Sql(join(terms, " AND "), new Expr.And(all(terms, Type.BOOLEAN)));
    }

    static Sql or(List<Sql> terms) {
        return new Sql(join(terms, " OR "), new Expr.Or(all(terms, Type.BOOLEAN)));
    }

    static Sql coalesce(List<Sql> arguments) {
        Type type = Coercions.commonType(asArguments(arguments));
        return new Sql("coalesce" + join(arguments, ", "), new Expr.Coalesce(all(arguments, type), type));
    }

    /// There is one more result than conditions, and all results have one type.
    static Sql choice(List<Sql> conditions, List<Sql> results) {
        var text = new StringBuilder("(CASE");
        List<Expr> parts = new ArrayList<>();
        for (int i = 0; i < conditions.size(); i++) {
            text.append(" WHEN ")
                    .append(conditions.get(i).text)
                    .append(" THEN ")
                    .append(results.get(i).text);
            parts.add(conditions.get(i).expr);
            parts.add(results.get(i).expr);
        }
        parts.add(results.getLast().expr);
        return new Sql(
                text + " ELSE " + results.getLast().text + " END)",
                new Expr.Case(parts, results.getLast().type()));
    }

    Type type() {
        return expr.type();
    }

    Sql cast(Type type, boolean orNull) {
        return new Sql(
                (orNull ? "TRY_CAST(" : "CAST(") + text + " AS " + type + ")", new Expr.Cast(expr, type, orNull));
    }

    Sql compare(Comparison comparison, Sql other) {
        List<Sql> sides = List.of(this, other);
        Type type = Coercions.comparisonType(asArguments(sides));
        return new Sql(
                join(sides, " " + comparison.symbol() + " "), new Expr.Compare(comparison, as(type), other.as(type)));
    }

    Sql in(List<Sql> constants) {
        List<Value> values = all(constants, type()).stream()
                .map(item -> ((Expr.Literal) item).value())
                .toList();
        return new Sql("(" + text + " IN " + join(constants, ", ") + ")", new Expr.In(expr, values));
    }

    Sql isNull() {
        return new Sql("(" + text + " IS NULL)", new Expr.IsNull(expr));
    }

    private Expr as(Type type) {
        Expr cast = Implementation.as(expr, type);
        if (!(expr instanceof Expr.Literal)) {
            return cast;
        }
        Batch folded = Program.compile(List.of(cast), ExecutionOptions.DEFAULT)
                .newEvaluator()
                .evaluate(Batch.of(1));
        return new Expr.Literal(folded.column(0).value(0), type);
    }

    private static List<Expr> all(List<Sql> items, Type type) {
        return items.stream().map(item -> item.as(type)).toList();
    }

    private static List<Argument> asArguments(List<Sql> items) {
        return items.stream()
                .map(item -> new Argument(item.type(), item.isBareLiteral ? ((Expr.Literal) item.expr).value() : null))
                .toList();
    }

    private static String join(List<Sql> items, String separator) {
        return items.stream().map(Sql::text).collect(joining(separator, "(", ")"));
    }
}
